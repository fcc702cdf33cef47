"""Fit the search's estimates to what the advisor goes on to win."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from game.advisor.advisor import Advisor
from game.advisor.model import UNCALIBRATED, Model, calibration_terms
from game.engine import STOCK, Level, Position
from solver_tasks.players.untidy import untidy_position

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


def calibrate(model: Model, games: int, seed: int, *, progress: bool = False) -> Model:
    """The same network with new calibrations, from this many Classic games.

    Peek's games cost twice as much, and it gets half as many.
    """
    advisor, fits = Advisor(model), []
    for level, count in ((Level.CLASSIC, games), (Level.PEEK, (games + 1) // 2)):
        samples = sample_forecasts(advisor, level, count, random.Random(f"calibration {seed}"))
        bar = tqdm(samples, f"Calibrating {level}", count, unit="game", disable=not progress)
        fits.append(fit([forecast for game in bar for forecast in game]))
    return Model(model.networks, *fits)
