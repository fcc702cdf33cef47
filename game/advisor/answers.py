"""What the advisor hands back."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from game.engine import Fact, Marks

Cards: TypeAlias = tuple[tuple[int, int], ...]  # (pile, depth from the bottom)


@dataclass(frozen=True)
class Advice:
    move: str
    reason: tuple[Fact, ...]
    chance: float
    locked: Cards = ()  # the cards of the `Lock`, if there is one
    marks: Marks = ()  # the plan for the piles as they stand, all None if there is none
    mark: int | None = None  # for the card that the move parks
    cards: Cards = ()  # the pile cards that the reason is about


class Lock(NamedTuple):
    """Pile cards that cannot all go home, whatever the stock holds."""

    cards: Cards
    piles: tuple[str, ...]
    undo_helps: bool = False  # no lock is proved from before this turn's pile plays

    @property
    def reason(self) -> Fact:
        return Fact("lock", **self.to_json())

    def to_json(self) -> dict[str, Any]:
        ranks = "".join(self.piles[pile][depth] for pile, depth in self.cards)
        return {"cards": list(map(list, self.cards)), "ranks": ranks, "piles": list(self.piles)}


LockCheck: TypeAlias = Lock | Literal["free", "unproved"]
