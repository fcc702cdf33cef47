"""Costly moves, as weak model players make them on every level, with and without marks."""

import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from benchmarks.players.coached import choose
from game import advisor
from game.advisor import coach
from game.advisor.explaining.costs import is_costly
from game.engine import Level, Marks, Position, shuffled_deal
from solver_tasks.players.baseline import by_rank_range

# In an unmarked game, in one marked by the chips, and in one that takes over the hints'.
MARKINGS = ("none", "own", "none", "advisor's")
_MOST_A_GAME = 6
_SLIPS = 0.3
_LEAST_CHANCE = 0.05


class Case(NamedTuple):
    position: Position
    move: str
    marks: Marks | None = None


def costly_moves(seed: int) -> Iterator[Case]:
    """Without end. The levels and the markings take turns."""
    rng, levels = random.Random(seed), list(Level)
    for game in count():
        position = Position.start(shuffled_deal(rng), levels[game % len(levels)])
        yield from _of_a_game(position, MARKINGS[game % len(MARKINGS)], rng)


def _of_a_game(position: Position, marking: str, rng: random.Random) -> Iterator[Case]:
    """When stopped, the player gives way half the time, and always if the game would be lost."""
    marks: Marks = ((),) * len(position.level.piles)
    stops = 0
    while position.card_moves() and stops < _MOST_A_GAME:
        view = position.view()
        chances = dict(coach.options(view))
        best = next(iter(chances))
        if chances[best] < _LEAST_CHANCE:
            return
        choice = choose(view, marks)
        move, shown = (
            (choice.move, choice.marks) if marking == "own" else (by_rank_range(view), None)
        )
        if rng.random() < _SLIPS:
            move = rng.choice(view.card_moves)
        if is_costly(chances[move], chances[best]):
            stops += 1
            yield Case(
                position, move, advisor.advise(view).marks if marking == "advisor's" else shown
            )
            if rng.random() < 0.5 or chances[move] < _LEAST_CHANCE:
                move = best
        position = position.play(move)
        made = choice if move == choice.move else choice._replace(move=move, mark=None)
        marks = made.marks_after
