"""Retrain one of the advisor's sets of weights."""

import os
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from solver_tasks import training
from solver_tasks.training import Weights
from solver_tasks.training.steps import Steps


class Command(BaseCommand):
    help = (
        "Train the advisor by self-play and calibrate it. The defaults made the shipped weights. "
        "A run that is stopped goes on when the same command is given again."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--weights", choices=[each.value for each in Weights], default=Weights.CLASSIC
        )
        parser.add_argument("--games", type=int, help="games of self-play")
        parser.add_argument(
            "--calibration-games",
            type=int,
            help="games to fit the chances on; Peek gets half as many",
        )
        parser.add_argument("--seed", type=int, default=training.SEED)
        parser.add_argument("--output", type=Path, help="default: the shipped weights")
        parser.add_argument(
            "--calibrate-only",
            action="store_true",
            help="keep the network in the output file, as after a change to the search",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        weights, seed = Weights(options["weights"]), options["seed"]
        output = options["output"] or weights.shipped
        games = weights.games if options["games"] is None else options["games"]
        if (to_fit_on := options["calibration_games"]) is None:
            to_fit_on = weights.calibration_games
        if min(games, to_fit_on) < 1 or seed < 0:
            raise CommandError("The numbers of games must be at least 1, and the seed at least 0.")
        if output.is_dir() or not os.access(output.parent, os.W_OK):
            raise CommandError(f"Cannot write {output}.")
        steps = Steps(output.with_name(f"{output.name}.steps"), progress=options["verbosity"] > 0)
        if not options["calibrate_only"]:
            training.train(output, games, seed, weights=weights, steps=steps)
        elif not weights.gives_chances:
            raise CommandError(f"The {weights} weights give no chances to calibrate.")
        elif not output.is_file():
            raise CommandError(f"{output} does not exist, so there is no network to calibrate.")
        if weights.gives_chances:
            training.recalibrate(output, to_fit_on, seed, steps=steps)
        steps.discard()
        self.stdout.write(f"Wrote {output}.")
