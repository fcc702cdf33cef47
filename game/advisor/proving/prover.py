"""Exact questions about a table, which need no network."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine import RANKS, STOCK, STOCK_SIZE

from ..encoding import Table, after, layout_of, moves_by_labels
from ..kernels.exact import search_labellings
from ..kernels.labels import Codes, Labellings
from ..kernels.plans import ALL_SLOTS, PLAN, SLOT_AT

PROOF_STEPS = 60_000  # a step tries one slot for one card
_STEPS_A_TABLE = 100  # what it costs to set up a search on the way to a place for a card
_ANY_SLOT = np.full(STOCK_SIZE, ALL_SLOTS)


def codes(table: Table) -> Codes:
    return np.frombuffer(table, np.uint8)


class Found(NamedTuple):
    labellings: Labellings
    finished: bool  # false if the steps ran out first

    @property
    def proves_lock(self) -> bool:
        return self.finished and not len(self.labellings)


class Prover:
    """Searches that share one budget. It counts steps, so a busy machine gets the same answers."""

    def __init__(self, steps: int | None = None) -> None:
        self.steps_left = PROOF_STEPS if steps is None else steps
        self.gave_up = False
        self._stack = np.empty(STOCK_SIZE + 1, PLAN)

    def search(
        self, table: Table, limit: int = 1, allowed: NDArray[np.int64] | None = None
    ) -> Found:
        """The first `limit` labellings without a cycle. `allowed` has a slot mask for each card."""
        if allowed is None:
            allowed = _ANY_SLOT[: len(table)]
        labellings, taken, finished = search_labellings(
            codes(table), allowed, self._stack, limit, self.steps_left
        )
        self.steps_left -= taken
        self.gave_up |= not finished
        return Found(labellings, finished)

    def safe_placements(self, table: Table, turned: str, piles: int) -> Iterator[Table]:
        """The unlocked tables that pile plays and the turned card lead to, fewest plays first."""
        queue, met = [table], {table}
        for current in queue:
            for move in layout_of(current, piles).card_moves(turned):
                following = after(current, move, turned)
                if following in met:
                    continue
                if self.steps_left < _STEPS_A_TABLE:
                    self.gave_up = True
                    return
                self.steps_left -= _STEPS_A_TABLE
                met.add(following)
                if not len(self.search(following).labellings):
                    continue
                if move[0] == STOCK:
                    yield following
                else:
                    queue.append(following)


def is_locked(table: Table) -> bool:
    """True only if it is proved."""
    return Prover().search(table).proves_lock


def has_no_safe_place(table: Table, turned: str, piles: int) -> bool:
    """True only if it is proved that every way to place the turned card locks the piles."""
    prover = Prover()
    return next(prover.safe_placements(table, turned, piles), None) is None and not prover.gave_up


def ranks_of(cards: str) -> NDArray[np.int64]:
    return np.array([RANKS.index(card) for card in cards], np.int64)


def moves_by_ways(table: Table, labels: list[int], cards: str, ways: list[int]) -> list[str]:
    """The moves that place `cards` on a labelled table, in ways that the kernels chose."""
    slots = [int(SLOT_AT[way >> 3, rank]) for way, rank in zip(ways, ranks_of(cards), strict=False)]
    return moves_by_labels(table, labels + slots, [way & 7 for way in ways])
