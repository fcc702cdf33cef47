"""Exact questions about a table, which need no network."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.engine import RANKS, STOCK, STOCK_SIZE

from .kernels.exact import list_labellings
from .kernels.labels import Codes, Labellings
from .kernels.plans import PLAN, SLOT_AT
from .tables import Table, after, layout_of, moves_by_labels


def codes(table: Table) -> Codes:
    return np.frombuffer(table, np.uint8)


def exact_labellings(table: Table, limit: int) -> Labellings:
    """All the labellings without a cycle, or the first `limit` of them."""
    return list_labellings(codes(table), np.empty(STOCK_SIZE + 1, PLAN), limit)


def is_locked(table: Table) -> bool:
    return not len(exact_labellings(table, 1))


def safe_placements(table: Table, turned: str) -> Iterator[Table]:
    """Every unlocked table that pile plays and then the turned card lead to, fewest plays first."""
    queue, met = [table], {table}
    for current in queue:
        for move in layout_of(current).card_moves(turned):
            following = after(current, move, turned)
            if following not in met:
                met.add(following)
                if is_locked(following):
                    continue
                if move[0] == STOCK:
                    yield following
                else:
                    queue.append(following)


def ranks_of(cards: str) -> NDArray[np.int64]:
    return np.array([RANKS.index(card) for card in cards], np.int64)


def moves_by_ways(table: Table, labels: list[int], cards: str, ways: list[int]) -> list[str]:
    """The moves that place `cards` on a labelled table, in ways that the kernels chose."""
    slots = [int(SLOT_AT[way >> 3, rank]) for way, rank in zip(ways, ranks_of(cards), strict=False)]
    return moves_by_labels(table, labels + slots, [way & 7 for way in ways])
