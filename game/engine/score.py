"""How a game is scored."""

from collections.abc import Iterable
from typing import NamedTuple

from .cards import FOUNDATIONS, STOCK_SIZE
from .moves import STOCK

CARD_POINTS = 10
DIRECT_BONUS = 5
WIN_BONUS = 280
HINT_COST = 25


class Score(NamedTuple):
    """The counts that a score is made of.

    >>> Score(played=48, direct=48, hints=0).total
    1000
    >>> Score(played=1, direct=0, hints=1).total
    0
    """

    played: int
    direct: int
    hints: int

    @classmethod
    def of(cls, moves: Iterable[str], hints: int = 0) -> "Score":
        """Count the moves that stand; an undone play earns nothing."""
        sources = [move[0] for move in moves if move[1] in FOUNDATIONS]
        return cls(played=len(sources), direct=sources.count(STOCK), hints=hints)

    @property
    def won(self) -> bool:
        return self.played == STOCK_SIZE

    @property
    def total(self) -> int:
        return max(0, self._balance)

    @property
    def debt(self) -> int:
        """What hints will still take out of points to come."""
        return max(0, -self._balance)

    @property
    def _balance(self) -> int:
        earned = CARD_POINTS * self.played + DIRECT_BONUS * self.direct + WIN_BONUS * self.won
        return earned - HINT_COST * self.hints
