"""Fit the search's estimates to what the advisor goes on to win."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.advisor.advisor import Advisor
from game.advisor.model import UNCALIBRATED, Model, calibration_terms
from game.engine import STOCK, STOCK_SIZE, Level, Position
from solver_tasks.players.untidy import untidy_position

from .steps import Steps

_BATCH = 10
_PRIOR = 0.5  # a weak pull towards no correction, which keeps a small sample's fit finite


class Forecast(NamedTuple):
    estimate: float
    placed: int
    won: bool


def play_forecasts(advisor: Advisor, position: Position) -> list[Forecast]:
    """Let the advisor take over, and pair its estimate at each stock card with the result."""
    estimates: list[tuple[float, int]] = []
    while position.turned:
        move, line, _, _ = advisor.decide(position.view())
        if not line:
            return [Forecast(estimate, placed, won=False) for estimate, placed in estimates]
        if move[0] == STOCK and line.estimate < 1:
            estimates.append((line.estimate, len(line.table)))
        position = position.play(move)
    return [Forecast(estimate, placed, won=True) for estimate, placed in estimates]


def sample_forecasts(
    advisor: Advisor, level: Level, games: int, rng: random.Random
) -> Iterator[list[Forecast]]:
    for _ in range(games):
        yield play_forecasts(advisor, untidy_position(rng, level))


def fit(forecasts: list[Forecast]) -> tuple[float, ...]:
    """Logistic regression, by Newton's method."""
    size = len(UNCALIBRATED)
    terms = np.array([calibration_terms(*forecast[:2]) for forecast in forecasts]).reshape(-1, size)
    won = np.array([forecast.won for forecast in forecasts])
    weights = np.zeros(size)
    for _ in range(30):
        chances = (1 + np.tanh(terms @ weights / 2)) / 2
        slope = terms.T @ (won - chances) - _PRIOR * (weights - UNCALIBRATED)
        curvature = (terms.T * chances * (1 - chances)) @ terms + _PRIOR * np.eye(size)
        weights += np.linalg.solve(curvature, slope)
    return tuple(weights.tolist())


def calibrate(
    model: Model, games: int, seed: int, *, progress: bool = False, steps: Steps | None = None
) -> Model:
    """The same network with new calibrations, from this many games of its first level.

    Peek's games cost twice as much, and it gets half as many.
    """
    advisor, steps = Advisor(model), steps or Steps(progress=progress)
    levels = [level for level in Level if len(level.piles) == model.piles]
    counts = [(games + 1) // 2 if level is Level.PEEK else games for level in levels]
    fits = [
        fit(_forecasts(advisor, level, count, random.Random(f"calibration {seed}"), steps))
        for level, count in zip(levels, counts, strict=True)
    ]
    return Model(model.networks, *fits)


def _forecasts(
    advisor: Advisor, level: Level, games: int, rng: random.Random, steps: Steps
) -> list[Forecast]:
    rows = np.zeros((games, STOCK_SIZE, len(Forecast._fields)))
    name, networks = f"Calibrating {level}", advisor.model.networks
    for batch in steps.batches(name, games, _BATCH, rng, rows, networks):
        samples = sample_forecasts(advisor, level, len(batch), rng)
        for game, forecasts in zip(batch, samples, strict=True):
            for forecast in forecasts:
                rows[game, forecast.placed - 1] = forecast
    return [
        Forecast(estimate, int(placed), bool(won))
        for estimate, placed, won in rows.reshape(-1, len(Forecast._fields)).tolist()
        if placed
    ]
