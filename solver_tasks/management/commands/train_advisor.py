"""Retrain one of the advisor's sets of weights."""

import os
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.advisor.playing.model import Model
from game.advisor.version import weights_file
from solver_tasks.training.calibration import calibrate
from solver_tasks.training.schedule import RECIPES
from solver_tasks.training.steps import Steps


class Command(BaseCommand):
    help = (
        "Train the advisor by self-play and calibrate it. The defaults made the shipped weights. "
        "A run that is stopped goes on when the same command is given again."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--weights", choices=list(RECIPES), default="classic")
        parser.add_argument("--games", type=int, help="games of self-play")
        parser.add_argument(
            "--calibration-games",
            type=int,
            help="games to fit the chances on; Peek gets half as many",
        )
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--output", type=Path, help="default: the shipped weights")
        parser.add_argument(
            "--calibrate-only",
            action="store_true",
            help="keep the network in the output file, as after a change to the search",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        weights, seed = options["weights"], options["seed"]
        recipe = RECIPES[weights]
        output = options["output"] or weights_file(weights)
        games = recipe.games if options["games"] is None else options["games"]
        if (to_fit_on := options["calibration_games"]) is None:
            to_fit_on = recipe.calibration_games or 1
        if min(games, to_fit_on) < 1 or seed < 0:
            raise CommandError("The numbers of games must be at least 1, and the seed at least 0.")
        if output.is_dir() or not os.access(output.parent, os.W_OK):
            raise CommandError(f"Cannot write {output}.")
        steps = Steps(output.with_name(f"{output.name}.steps"), progress=options["verbosity"] > 0)
        if not options["calibrate_only"]:
            Model(recipe.train(games, seed, steps)).save(output)
        elif not recipe.calibration_games:
            raise CommandError(f"The {weights} weights give no chances to calibrate.")
        elif not output.is_file():
            raise CommandError(f"{output} does not exist, so there is no network to calibrate.")
        if recipe.calibration_games:
            # From the file, where the weights are rounded as they will be in use.
            calibrate(Model.load(output), to_fit_on, seed, steps).save(output)
        steps.discard()
        self.stdout.write(f"Wrote {output}.")
