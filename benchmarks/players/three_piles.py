"""A model of someone who follows the lesson on three piles, from the chips alone."""

from collections.abc import Sequence
from functools import partial

from game.engine import RANKS, Level, Marks, Position, View
from game.engine.chips import Chip, is_reserved, nearest, next_move
from solver_tasks.players.by_chips import play_with_marks

LOW_RANKS = RANKS[: RANKS.index("9")]


def is_run(chip: Chip, marks: Marks) -> bool:
    return chip.gap == 1 and marks[chip.pile][-1] == chip.mark


def by_the_rule(marks: Marks, view: View, chips: Sequence[Chip | None]) -> Chip | None:
    """A run, even on the kings' pile. Else the star, but a low card spares an empty pile."""
    fitting = [chip for chip in chips if chip]
    if view.turned != "K" and (runs := [chip for chip in fitting if is_run(chip, marks)]):
        return nearest(view, runs)
    sparing = [
        each for each in fitting if each.gap is not None and not is_reserved(view, each.pile)
    ]
    return nearest(view, sparing if sparing and str(view.turned) in LOW_RANKS else chips)


def play_by_the_rule(deal: str, level: Level) -> Position:
    """The ended game."""
    return play_with_marks(
        deal, level, lambda view, marks: next_move(view, marks, partial(by_the_rule, marks))
    )
