"""Exact questions about a table and the marks on it, on one budget of steps."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from game.engine import STOCK, STOCK_CARDS, Marks

from ..encoding import RUN, Table, after, cards_by_pile, layout_of, pile_of, rank_of
from ..kernels.plans import ALL_SLOTS
from .prover import Prover

Pins: TypeAlias = Mapping[int, int]  # a foundation's step, by the index of a card in the table

STEPS = 30_000
# Setting a search up takes about as long as so many steps.
_STEPS_TO_BEGIN = 40


class Unproved(Exception):
    """The steps ran out."""


def pins_of(table: Table, marks: Marks | None) -> Pins:
    return {
        card: mark
        for cards, row in zip(cards_by_pile(table), marks or (), strict=False)
        for card, mark in zip(cards, row, strict=True)
        if mark
    }


def without(pins: Pins, card: int) -> Pins:
    return {other: step for other, step in pins.items() if other != card}


class Proofs:
    """Every answer is certain. Where it would not be, `Unproved` is raised."""

    def __init__(self, piles: int) -> None:
        self._piles = piles
        self._prover = Prover(STEPS)

    def clears(self, table: Table, pins: Pins | None = None) -> bool:
        """Whether some stock would let every card go home, and the pinned ones as marked."""
        allowed = np.full(len(table), ALL_SLOTS)
        for card, step in (pins or {}).items():
            slot = STOCK_CARDS.find(rank_of(table[card]), RUN * (step - 1), RUN * step)
            if slot < 0 or (pile_of(table[card]) is None and table[card] != slot):
                return False
            allowed[card] = 1 << slot
        self._prover.steps_left -= _STEPS_TO_BEGIN
        if self._prover.steps_left <= 0:
            raise Unproved
        found = self._prover.search(table, 1, allowed)
        if not len(found.labellings) and not found.finished:
            raise Unproved
        return len(found.labellings) > 0

    def has_place(self, table: Table, rank: str) -> bool:
        """Whether the table can still clear after some pile plays and a place for this card."""
        queue, met = [table], {table}
        for current in queue:
            moves = layout_of(current, self._piles).card_moves(rank)
            for move in sorted(moves, key=lambda move: move[0] != STOCK):
                following = after(current, move, rank)
                if following not in met and self.clears(following):
                    if move[0] == STOCK:
                        return True
                    queue.append(following)
                met.add(following)
        return False

    def to_blame(self, table: Table, pins: Pins) -> list[int]:
        """Of marks that cannot all be kept, some that cannot, with none to spare."""
        for card in list(pins):
            if not self.clears(table, rest := without(pins, card)):
                pins = rest
        return list(pins)

    def one_change(self, table: Table, pins: Pins) -> int | None:
        """The latest card whose mark alone stands in the way."""
        latest = sorted(pins, reverse=True)
        return next((card for card in latest if self.clears(table, without(pins, card))), None)
