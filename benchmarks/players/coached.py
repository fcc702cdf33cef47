"""A model that follows the taught method, and takes the hint whenever the coach stops it."""

from typing import NamedTuple

from game import advisor
from game.advisor import coach
from game.engine import Level, Marks, Position

from .method import Choice, choose, marks_after


class Coached(NamedTuple):
    end: Position
    stops: int


def play_coached(deal: str, level: Level) -> Coached:
    position, stops = Position.start(deal, level), 0
    marks: Marks = ((),) * len(level.piles)
    while position.card_moves():
        view = position.view()
        choice = choose(view, marks)
        if coach.objection_to(view, choice.move, choice.marks):
            stops += 1
            advice = advisor.advise(view, choice.marks)
            choice = Choice(advice.move, advice.mark, advice.marks)
        position, marks = position.play(choice.move), marks_after(choice)
    return Coached(position, stops)
