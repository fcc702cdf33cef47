"""A model of someone who plays by what the table draws, and counts nothing."""

import random
from collections.abc import Callable, Sequence
from functools import partial

from game.engine import Level, Marks, Position, View
from game.engine.chips import (
    Chip,
    Pick,
    is_reserved,
    kings_pile,
    nearest,
    next_move,
)

from .playing import play_deal


def slipping(share: float, rng: random.Random) -> Pick:
    """The starred chip, but so often any other that leaves the kings their pile."""

    def pick(view: View, chips: Sequence[Chip | None]) -> Chip | None:
        star = nearest(view, chips)
        if not star or star.pile == kings_pile(view) or rng.random() >= share:
            return star
        others = [chip for chip in chips if chip and not is_reserved(view, chip.pile)]
        return others[int(rng.random() * len(others))]

    return pick


def play_by_chips(deal: str, level: Level = Level.CLASSIC, pick: Pick = nearest) -> Position:
    """The ended game."""
    return play_with_marks(deal, level, partial(next_move, pick=pick))


def play_with_marks(
    deal: str, level: Level, turn: Callable[[View, Marks], tuple[str, Marks]]
) -> Position:
    """`turn` gives a move and the marks after it."""
    marks: Marks = ((),) * len(Level(level).piles)

    def policy(view: View) -> str:
        nonlocal marks
        move, marks = turn(view, marks)
        return move

    return play_deal(deal, level, policy)
