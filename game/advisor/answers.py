"""What the advisor hands back."""

from typing import NamedTuple


class Advice(NamedTuple):
    move: str
    reason: str
    chance: float
    locked: tuple[tuple[int, int], ...] = ()  # the cards of the `Lock`, if there is one


class Lock(NamedTuple):
    """Pile cards that cannot all go home, whatever the stock holds."""

    reason: str
    cards: tuple[tuple[int, int], ...]  # (pile, depth from the bottom)
    undo_helps: bool = False  # the piles were not locked before this turn's pile plays
