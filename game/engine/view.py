"""All that a player has seen: the only thing that a client or the advisor is given."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from .cards import PILES, RANKS, STOCK_CARDS
from .layout import Layout


class Level(StrEnum):
    CLASSIC = "classic"
    PEEK = "peek"
    EXPERT = "expert"

    @property
    def piles(self) -> str:
        """The letters of the level's piles.

        >>> Level.CLASSIC.piles, Level.EXPERT.piles
        ('abcd', 'abc')
        """
        return PILES[:3] if self is Level.EXPERT else PILES

    @classmethod
    def in_words(cls) -> str:
        """
        >>> Level.in_words()
        'classic, peek or expert'
        """
        *others, last = cls
        return f"{', '.join(others)} or {last}"


@dataclass(frozen=True, slots=True)
class View:
    level: Level
    turned: str | None
    next: str | None
    stock: int
    foundations: tuple[int, ...]
    piles: tuple[str, ...]
    seen: str
    moves: tuple[str, ...]

    @property
    def layout(self) -> Layout:
        return Layout(self.foundations, self.piles)

    @property
    def card_moves(self) -> list[str]:
        return self.layout.card_moves(self.turned)

    @property
    def unseen(self) -> dict[str, int]:
        """How many of each rank have yet to be turned (Peek's next card is among them)."""
        return {rank: STOCK_CARDS.count(rank) - self.seen.count(rank) for rank in RANKS}

    def to_json(self) -> dict[str, Any]:
        return {
            "level": self.level.value,
            "turned": self.turned,
            "next": self.next,
            "stock": self.stock,
            "foundations": list(self.foundations),
            "piles": list(self.piles),
            "seen": self.seen,
            "moves": list(self.moves),
        }
