"""How each network is trained: a start, then stages of games at a falling learning rate."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from game.advisor.kernels.features import INPUTS
from game.advisor.kernels.network import NARROW, WIDE, Networks, blank_network, new_scratch
from game.advisor.kernels.plans import RANK_OF, SLOTS
from game.advisor.playing.model import Model
from game.advisor.version import weights_file
from game.engine import Level

from .self_play import learn_bonuses, learn_from_games
from .steps import Steps

BATCH = 1000
FIRST_RATE, LAST_RATE = 0.007, 0.00005

# Some games are played carelessly, so that the values hold in people's untidy positions too.
CARELESS_GAMES = 0.3
CARELESS_CARDS = 0.15
MEAN_SLIP = 2.0  # in log-odds

_RELABELLING_SHARE = 0.3  # of Expert's games
_BONUSES_A_LOG_ODDS = 0.3  # a first guess


class Stage(NamedTuple):
    name: str
    learn: Callable[..., Any] = learn_from_games
    swaps: bool = False
    rates: tuple[float, float] = (FIRST_RATE, LAST_RATE)
    mean_slip: float = MEAN_SLIP

    def run(self, networks: Networks, games: int, rng: np.random.Generator, steps: Steps) -> None:
        first, last = self.rates
        for batch in steps.batches(self.name, games, BATCH, rng, networks):
            size = len(batch)
            deals = rng.permuted(np.tile(RANK_OF, (size, 1)), axis=1)
            careless = np.arange(size) % 10 >= 10 * (1 - CARELESS_GAMES)
            slipping = (rng.random((size, SLOTS)) < CARELESS_CARDS) & careless[:, None]
            slips = rng.exponential(self.mean_slip, (size, SLOTS)) * slipping
            rate = last + (first - last) * (1 - batch.start / games) ** 2
            won = self.learn(networks, new_scratch(), deals, slips, rate, self.swaps)
            steps.note = f"wins {won[~careless].mean():.1%}"


FIXED_LABELS = Stage("Fixed labels")
RELABELLING = Stage("Changing labels", swaps=True, rates=(0.002, LAST_RATE))
BONUSES = Stage("Bonuses", learn_bonuses, rates=(0.0015, 0.00001), mean_slip=0.7)


def train_network(games: int, seed: int, steps: Steps) -> Networks:
    """For four piles, from nothing."""
    rng = np.random.default_rng(seed)
    networks = _random_network(rng)
    FIXED_LABELS.run(networks, games, rng, steps)
    return networks


def train_for_expert(games: int, seed: int, steps: Steps) -> Networks:
    """Two networks: one goes on from that for four piles, and the other from the first."""
    rng, networks = np.random.default_rng(seed), blank_network(len(Level.EXPERT.piles), 2)
    networks[:] = Model.load(weights_file("classic")).networks
    networks["piles"] = len(Level.EXPERT.piles)
    relabelling = round(games * _RELABELLING_SHARE)
    FIXED_LABELS.run(networks[:1], games - relabelling, rng, steps)
    networks[1:] = networks[:1]
    RELABELLING.run(networks[1:], relabelling, rng, steps)
    return networks


def train_for_points(games: int, seed: int, steps: Steps) -> Networks:
    """From the same network, which already knows the plans that are dangerous."""
    networks = Model.load(weights_file("classic")).networks
    networks["last"] *= _BONUSES_A_LOG_ODDS
    networks["last_bias"] = 0
    BONUSES.run(networks, games, np.random.default_rng(seed), steps)
    return networks


def _random_network(rng: np.random.Generator) -> Networks:
    networks = blank_network(len(Level.CLASSIC.piles), 1)
    networks["first"][0, 1:] = rng.normal(0, 0.03, (INPUTS - 1, WIDE))
    networks["second"] = rng.normal(0, WIDE**-0.5, (NARROW, WIDE))
    networks["last"] = rng.normal(0, NARROW**-0.5, NARROW)
    return networks


class Recipe(NamedTuple):
    """The numbers of games are those that made the shipped file."""

    train: Callable[[int, int, Steps], Networks]
    games: int
    calibration_games: int = 0  # none for weights that give no chances


RECIPES = {
    "classic": Recipe(train_network, 3_000_000, 2000),  # Peek's too
    "expert": Recipe(train_for_expert, 1_000_000, 1200),
    "points": Recipe(train_for_points, 500_000),
}
