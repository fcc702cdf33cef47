"""Play out a lost game by a rule of thumb, to see which move brings the most cards home."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .compiler import helper, kernel
from .labels import Codes, is_parked, pile_of, rank_of
from .plans import RANK_OF, RUN, SLOT_AT, SLOTS

_FAR = 2 * RUN


@helper
def _distance(filled: Any, rank: int) -> int:
    """How many cards the nearest foundation needs before it takes this rank."""
    nearest = _FAR
    for foundation in range(4):
        steps = SLOT_AT[foundation, rank] - foundation * RUN - filled[foundation]
        if 0 <= steps < nearest:
            nearest = steps
    return nearest


@helper
def _send_home(filled: Any, rank: int) -> bool:
    for foundation in range(4):
        if filled[foundation] < RUN and RANK_OF[foundation * RUN + filled[foundation]] == rank:
            filled[foundation] += 1
            return True
    return False


@helper
def _play_piles(filled: Any, piles: Any, sizes: Any) -> None:
    moved = True
    while moved:
        moved = False
        for pile in range(len(piles)):
            while sizes[pile] and _send_home(filled, piles[pile, sizes[pile] - 1]):
                sizes[pile] -= 1
                moved = True


@helper
def _pile_for(filled: Any, piles: Any, sizes: Any, rank: int) -> int:
    """Cover the card that is needed soonest after this one, or else the one needed last."""
    distance = _distance(filled, rank)
    choice, lowest = 0, 4 * _FAR
    for pile in range(len(piles)):
        covered = _distance(filled, piles[pile, sizes[pile] - 1]) if sizes[pile] else RUN
        cost = covered - distance if covered >= distance else _FAR + distance - covered
        if cost < lowest:
            choice, lowest = pile, cost
    return choice


@kernel
def mean_cards_home(table: Codes, stocks: NDArray[np.int64], pile_count: int) -> float:
    """The cards played by the end, averaged over these orders of the rest of the stock."""
    filled, sizes = np.zeros(4, np.int64), np.zeros(pile_count, np.int64)
    piles = np.zeros((pile_count, SLOTS), np.int64)
    total = 0
    for game in range(len(stocks)):
        for index in range(4):
            filled[index] = 0
        for pile in range(pile_count):
            sizes[pile] = 0
        for turn in range(SLOTS):
            if turn < len(table):
                rank = rank_of(table[turn])
                if not is_parked(table[turn]):
                    filled[table[turn] // RUN] += 1
                    continue
                pile = pile_of(table[turn])
            else:
                rank = stocks[game, turn - len(table)]
                _play_piles(filled, piles, sizes)
                if _send_home(filled, rank):
                    continue
                pile = _pile_for(filled, piles, sizes, rank)
            piles[pile, sizes[pile]] = rank
            sizes[pile] += 1
        _play_piles(filled, piles, sizes)
        total += filled[0] + filled[1] + filled[2] + filled[3]
    return total / len(stocks)
