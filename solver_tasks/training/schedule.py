"""The course of training: a random start, then batches of games at a falling learning rate."""

import numpy as np
from tqdm import tqdm

from game.advisor.kernels.features import INPUTS
from game.advisor.kernels.network import NARROW, WIDE, Networks, blank_network, new_scratch
from game.advisor.kernels.plans import RANK_OF, SLOTS

from .self_play import learn_from_games

BATCH = 1000
FIRST_RATE, LAST_RATE = 0.007, 0.00005

# Some games are played carelessly, so that the values hold in people's untidy positions too.
CARELESS_GAMES = 0.3
CARELESS_CARDS = 0.15
MEAN_SLIP = 2.0  # in log-odds


def train_network(games: int, seed: int, *, progress: bool = False) -> Networks:
    rng = np.random.default_rng(seed)
    networks = _random_network(rng)
    with tqdm(total=games, desc="Self-play", unit="game", disable=not progress) as bar:
        for played in range(0, games, BATCH):
            size = min(BATCH, games - played)
            deals = rng.permuted(np.tile(RANK_OF, (size, 1)), axis=1)
            careless = np.arange(size) % 10 >= 10 * (1 - CARELESS_GAMES)
            slipping = (rng.random((size, SLOTS)) < CARELESS_CARDS) & careless[:, None]
            slips = rng.exponential(MEAN_SLIP, (size, SLOTS)) * slipping
            rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - played / games) ** 2
            won = learn_from_games(networks, new_scratch(), deals, slips, rate)
            bar.set_postfix_str(
                f"wins {won[~careless].mean():.1%} with fixed labels", refresh=False
            )
            bar.update(size)
    return networks


def _random_network(rng: np.random.Generator) -> Networks:
    networks = blank_network()
    networks["first"][0, 1:] = rng.normal(0, 0.03, (INPUTS - 1, WIDE))
    networks["second"] = rng.normal(0, WIDE**-0.5, (NARROW, WIDE))
    networks["last"] = rng.normal(0, NARROW**-0.5, NARROW)
    return networks
