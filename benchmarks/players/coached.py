"""A model that plays by the chips, and takes the hint whenever the coach stops it."""

from collections.abc import Callable
from typing import NamedTuple

from game import advisor
from game.advisor import coach
from game.engine import Level, Marks, Position, View
from game.engine.chips import Pick, changed, chips_for, home_for, marks_after, nearest, ready_play


class Choice(NamedTuple):
    move: str
    mark: int | None  # the turned card's, if the move parks it
    marks: Marks  # before the move, with any change made first

    @property
    def marks_after(self) -> Marks:
        return marks_after(self.marks, self.move, self.mark)


class Coached(NamedTuple):
    end: Position
    stops: int


def choose(view: View, marks: Marks, pick: Pick = nearest) -> Choice:
    """As `by_chips.next_move`, but without a chip it plays on, as a player who has help would."""
    if play := ready_play(view.layout, marks):
        return Choice(play, None, marks)
    if step := home_for(view, marks):
        return Choice(f"s{step}", None, marks)
    if chip := pick(view, chips_for(view, marks)):
        return Choice(chip.move, chip.mark, changed(marks, chip.changes))
    return Choice(view.card_moves[0], None, marks)


def hinted(view: View, marks: Marks) -> Choice:
    advice = advisor.advise(view, marks)
    return Choice(advice.move, advice.mark, advice.marks)


def play_coached(
    deal: str, level: Level, pick: Pick = nearest, heeds: Callable[[], bool] = lambda: True
) -> Coached:
    """`heeds` says, move by move, whether the coach is listened to."""
    position, stops = Position.start(deal, level), 0
    marks: Marks = ((),) * len(level.piles)
    while position.card_moves():
        view = position.view()
        choice = choose(view, marks, pick)
        if heeds() and coach.objection_to(view, choice.move, choice.marks):
            stops += 1
            choice = hinted(view, choice.marks)
        position, marks = position.play(choice.move), choice.marks_after
    return Coached(position, stops)
