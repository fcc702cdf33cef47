"""The move that brings the most cards home once the game cannot be won."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from game.engine import RANKS, STOCK, View
from game.engine.cards import FOUNDATIONS
from game.engine.score import CARD_POINTS, DIRECT_BONUS

from ..encoding import Table, after
from ..kernels.salvage import mean_cards_home
from ..proving.prover import codes, ranks_of

_SAMPLES = 96


def salvage_move(view: View, table: Table) -> str:
    """Try each move on the same sampled orders of the unseen cards."""
    assert view.turned
    stocks = _sample_stocks(view)
    with_turned = np.insert(stocks, 0, RANKS.index(view.turned), axis=1)

    def cards(move: str) -> float:
        from_stock = move[0] == STOCK
        following = codes(after(table, move, view.turned))
        bonus = DIRECT_BONUS / CARD_POINTS if from_stock and move[1] in FOUNDATIONS else 0
        orders = stocks if from_stock else with_turned
        return mean_cards_home(following, orders, len(view.piles)) + bonus

    return max(view.card_moves, key=cards)


def _sample_stocks(view: View) -> NDArray[np.int64]:
    known = view.next or ""
    hidden = Counter(view.unseen) - Counter(known)
    stocks = np.tile(ranks_of(known + "".join(hidden.elements())), (_SAMPLES, 1))
    shuffled = stocks[:, len(known) :]
    np.random.default_rng(0).permuted(shuffled, axis=1, out=shuffled)
    return stocks
