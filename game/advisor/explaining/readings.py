"""The chips that a table draws, where its marks alone settle them."""

from typing import NamedTuple, Self

from game.engine import PILES, STOCK, Marks, View
from game.engine.chips import Chip, chips_for, home_for, nearest
from game.engine.marks import proves_free


class Reading(NamedTuple):
    chips: list[Chip | None]
    star: Chip | None
    home: int | None  # the step on the Home chip

    @classmethod
    def of(cls, view: View, marks: Marks | None) -> Self | None:
        """None unless every pile card is marked without a clash, as the table keeps them."""
        if not marks or not view.turned or not proves_free(view.layout, marks):
            return None
        chips = chips_for(view, marks)
        return cls(chips, nearest(view, chips), home_for(view, marks))

    @property
    def move(self) -> str | None:
        """What the table points to."""
        if self.home:
            return f"{STOCK}{self.home}"
        return self.star.move if self.star else None

    def chip_for(self, move: str) -> Chip | None:
        return self.chips[PILES.index(move[1])] if move[1] in PILES else None
