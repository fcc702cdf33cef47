"""Learn the advisor's weights by self-play. Numba is loaded at first use."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from game.advisor.version import POINTS_WEIGHTS_FILE, weights_file
from game.engine import Level

if TYPE_CHECKING:
    from .steps import Steps

SEED = 1
GAMES = 3_000_000
CALIBRATION_GAMES = 2000


class Weights(StrEnum):
    CLASSIC = "classic"  # Peek's too
    EXPERT = "expert"
    POINTS = "points"

    @property
    def shipped(self) -> Path:
        return POINTS_WEIGHTS_FILE if self is Weights.POINTS else weights_file(Level(self.value))

    @property
    def games(self) -> int:
        """That made the shipped file."""
        return {Weights.CLASSIC: GAMES, Weights.EXPERT: 1_000_000, Weights.POINTS: 500_000}[self]

    @property
    def calibration_games(self) -> int:
        return 1200 if self is Weights.EXPERT else CALIBRATION_GAMES

    @property
    def gives_chances(self) -> bool:
        return self is not Weights.POINTS


def train(
    output: Path,
    games: int,
    seed: int,
    *,
    progress: bool = False,
    weights: Weights = Weights.CLASSIC,
    steps: "Steps | None" = None,
) -> None:
    """Write a new network, not yet calibrated."""
    from game.advisor.model import Model

    from . import schedule
    from .steps import Steps

    course = {
        Weights.CLASSIC: schedule.train_network,
        Weights.EXPERT: schedule.train_for_expert,
        Weights.POINTS: schedule.train_for_points,
    }[weights]
    Model(course(games, seed, steps=steps or Steps(progress=progress))).save(output)


def recalibrate(
    path: Path, games: int, seed: int, *, progress: bool = False, steps: "Steps | None" = None
) -> None:
    """Fit the chances of a saved network. Its weights are rounded there, as they will be in use."""
    from game.advisor.model import Model

    from .calibration import calibrate

    calibrate(Model.load(path), games, seed, progress=progress, steps=steps).save(path)
