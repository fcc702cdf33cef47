import random

import numpy as np
import pytest

from game.advisor.advisor import Advisor
from game.advisor.kernels.network import new_scratch
from game.advisor.labellings import ranks_of
from game.advisor.model import UNCALIBRATED, Model
from solver_tasks import training
from solver_tasks.training.calibration import Forecast, fit
from solver_tasks.training.schedule import train_network
from solver_tasks.training.self_play import learn_from_games
from tests.game.advisor.positions import opening, seeded_deals


def mean_wins(networks):
    deals = np.array([ranks_of(deal) for deal in seeded_deals(300)])
    return learn_from_games(networks, new_scratch(), deals, np.zeros(deals.shape), 0.0).mean()


def test_a_few_seconds_of_self_play_teach_the_game():
    assert mean_wins(train_network(1, seed=1)) < 0.02
    assert mean_wins(train_network(9000, seed=1)) > 0.15


def test_the_seed_decides_the_weights():
    first, again, other = (train_network(20, seed).tobytes() for seed in (1, 1, 2))
    assert first == again != other


def test_a_trained_file_loads_and_advises(tmp_path):
    path = tmp_path / "weights.npz"
    training.train(path, games=20, seed=1)
    training.recalibrate(path, games=1, seed=1)
    model, view = Model.load(path), opening("K").view()
    assert model.classic != UNCALIBRATED
    assert Advisor(model).advise(view).move in view.card_moves


def test_the_fit_recovers_a_known_bias():
    rng, forecasts = random.Random(0), []
    for _ in range(20_000):
        estimate = rng.uniform(0.01, 0.99)
        chance = 3 * estimate / (1 + 2 * estimate)  # three times the odds
        forecasts.append(Forecast(estimate, rng.randrange(1, 48), rng.random() < chance))
    model = Model(networks=None, classic=fit(forecasts))
    assert model.chance(0.5, 24, peeking=False) == pytest.approx(0.75, abs=0.02)
    assert model.chance(0.1, 24, peeking=False) == pytest.approx(0.25, abs=0.02)
