"""Learn the advisor's weights from nothing, by self-play. Numba is loaded at first use."""

from pathlib import Path

SEED = 1
GAMES = 3_000_000
CALIBRATION_GAMES = 2000


def train(output: Path, games: int, seed: int, *, progress: bool = False) -> None:
    """Write a new network, not yet calibrated."""
    from game.advisor.model import Model

    from .schedule import train_network

    Model(train_network(games, seed, progress=progress)).save(output)


def recalibrate(path: Path, games: int, seed: int, *, progress: bool = False) -> None:
    """Fit the chances of a saved network. Its weights are rounded there, as they will be in use."""
    from game.advisor.model import Model

    from .calibration import calibrate

    calibrate(Model.load(path), games, seed, progress=progress).save(path)
