"""All that a player has seen: the only thing that a client or the advisor is given."""

from dataclasses import dataclass
from typing import Any

from .cards import PILES, RANKS, STOCK_CARDS
from .layout import Layout
from .levels import Level
from .moves import STOCK, UNDO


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

    def rank_moved(self, move: str) -> str:
        """Of a legal card move. An undo has none."""
        if move == UNDO:
            return ""
        return (self.turned or "") if move[0] == STOCK else self.piles[PILES.index(move[0])][-1]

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
