"""Retrain the advisor's weights from nothing."""

import os
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.advisor.version import WEIGHTS_FILE
from solver_tasks import training


class Command(BaseCommand):
    help = "Train the advisor by self-play and calibrate it. The defaults made the shipped weights."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--games", type=int, default=training.GAMES, help="games of self-play")
        parser.add_argument(
            "--calibration-games",
            type=int,
            default=training.CALIBRATION_GAMES,
            help="Classic games to fit the chances on; Peek gets half as many",
        )
        parser.add_argument("--seed", type=int, default=training.SEED)
        parser.add_argument(
            "--output", type=Path, default=WEIGHTS_FILE, help="default: the shipped weights"
        )
        parser.add_argument(
            "--calibrate-only",
            action="store_true",
            help="keep the network in the output file, as after a change to the search",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        output, seed, progress = options["output"], options["seed"], options["verbosity"] > 0
        if min(options["games"], options["calibration_games"]) < 1 or seed < 0:
            raise CommandError("The numbers of games must be at least 1, and the seed at least 0.")
        if output.is_dir() or not os.access(output.parent, os.W_OK):
            raise CommandError(f"Cannot write {output}.")
        if not options["calibrate_only"]:
            training.train(output, options["games"], seed, progress=progress)
        elif not output.is_file():
            raise CommandError(f"{output} does not exist, so there is no network to calibrate.")
        training.recalibrate(output, options["calibration_games"], seed, progress=progress)
        self.stdout.write(f"Wrote {output}.")
