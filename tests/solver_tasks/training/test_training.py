import random

import numpy as np
import pytest

from game.advisor.kernels.network import new_scratch
from game.advisor.playing.model import Model
from game.advisor.proving.prover import ranks_of
from solver_tasks.training.calibration import Forecast, fit
from solver_tasks.training.schedule import train_network
from solver_tasks.training.self_play import learn_from_games
from solver_tasks.training.steps import Steps
from tests.game.advisor.positions import seeded_deals


def mean_wins(networks):
    deals = np.array([ranks_of(deal) for deal in seeded_deals(300)])
    return learn_from_games(
        networks, new_scratch(), deals, np.zeros(deals.shape), 0.0, False
    ).mean()


@pytest.mark.slow
def test_a_few_seconds_of_self_play_teach_the_game():
    assert mean_wins(train_network(1, 1, Steps())) < 0.02
    assert mean_wins(train_network(9000, 1, Steps())) > 0.15


@pytest.mark.slow
def test_the_seed_decides_the_weights():
    first, again, other = (train_network(20, seed, Steps()).tobytes() for seed in (1, 1, 2))
    assert first == again != other


def test_the_fit_recovers_a_known_bias():
    rng, forecasts = random.Random(0), []
    for _ in range(20_000):
        estimate = rng.uniform(0.01, 0.99)
        chance = 3 * estimate / (1 + 2 * estimate)  # three times the odds
        forecasts.append(Forecast(estimate, rng.randrange(1, 48), rng.random() < chance))
    model = Model(networks=None, classic=fit(forecasts))
    assert model.chance(0.5, 24, peeking=False) == pytest.approx(0.75, abs=0.02)
    assert model.chance(0.1, 24, peeking=False) == pytest.approx(0.25, abs=0.02)
