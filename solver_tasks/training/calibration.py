"""Fit the search's estimates to what the advisor goes on to win."""

import random
from typing import NamedTuple

import numpy as np

from game.advisor.advisor import Advisor
from game.advisor.playing.model import UNCALIBRATED, Model, calibration_terms
from game.engine import STOCK, STOCK_SIZE, Level, Position
from solver_tasks.players.weak_positions import untidy_position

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


def calibrate(model: Model, games: int, seed: int, steps: Steps) -> Model:
    """The same network with new fits: one for levels that peek, and one for those that do not.

    Peeking games cost twice as much, and get half as many.
    """
    advisor, fits = Advisor(model), {}
    for level in Level:
        name, count = ("peek", (games + 1) // 2) if level.rules.peeks else ("classic", games)
        if level.rules.piles == model.piles and name not in fits:
            rng = random.Random(f"calibration {seed}")
            fits[name] = fit(_forecasts(advisor, level, count, rng, steps))
    return Model(model.networks, **fits)


def _forecasts(
    advisor: Advisor, level: Level, games: int, rng: random.Random, steps: Steps
) -> list[Forecast]:
    rows = np.zeros((games, STOCK_SIZE, len(Forecast._fields)))
    name, networks = f"Calibrating {level}", advisor.model.networks
    for batch in steps.batches(name, games, _BATCH, rng, rows, networks):
        for game in batch:
            for forecast in play_forecasts(advisor, untidy_position(rng, level)):
                rows[game, forecast.placed - 1] = forecast
    return [
        Forecast(estimate, int(placed), bool(won))
        for estimate, placed, won in rows.reshape(-1, len(Forecast._fields)).tolist()
        if placed
    ]
