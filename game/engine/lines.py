"""The moves of a game that stand, once undos are taken out."""

from collections.abc import Iterable
from typing import NamedTuple

from . import RESIGN, STOCK, UNDO, Position


class Step(NamedTuple):
    """`number` counts from 1 among all the game's moves, undone ones included."""

    number: int
    move: str
    before: Position
    after: Position


def standing_steps(start: Position, moves: Iterable[str]) -> list[Step]:
    """The card moves that were not taken back."""
    steps: list[Step] = []
    position = start
    for number, move in enumerate(moves, start=1):
        before, position = position, position.play(move)
        if move == UNDO:
            steps.pop()
        elif move != RESIGN:
            steps.append(Step(number, move, before, position))
    return steps


def placements(steps: Iterable[Step]) -> list[Step]:
    """The steps that placed a stock card: the only ones that cannot be undone."""
    return [step for step in steps if step.move[0] == STOCK]
