"""The one daily that every contender is given, and the games that players have on it."""

import random
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from game.engine import PILES, RESIGN, Level, Marks, Position, Status, shuffled_deal
from game.engine.chips import Pick, next_move
from solver_tasks.fair_deals import fields_if_fair
from solver_tasks.fair_play.measures.known_lines import known_lines
from solver_tasks.players.by_chips import slipping

GRADE = 3
SLIPS = 0.15
WINS, LOSSES = 300, 200


class Line(NamedTuple):
    messages: list[dict[str, Any]]
    is_won: bool


@cache
def fields() -> dict[str, Any]:
    for seed in count():
        if found := fields_if_fair(shuffled_deal(random.Random(seed)), Level.CLASSIC, [GRADE]):
            break
    assert found
    return found | {"lines": known_lines(found["cards"], Level.CLASSIC, found["solution"], {})}


@cache
def lines() -> list[Line]:
    """Of a model that follows the chips, and now and then takes the wrong one."""
    rng, wanted, kept = random.Random(1), {True: WINS, False: LOSSES}, []
    while any(wanted.values()):
        line = _played(slipping(SLIPS, rng))
        if wanted[line.is_won]:
            wanted[line.is_won] -= 1
            kept.append(line)
    return rng.sample(kept, len(kept))


def _played(pick: Pick) -> Line:
    position, messages = Position.start(fields()["cards"]), []
    marks: Marks = ((),) * len(position.layout.piles)
    while position.status is Status.PLAYING:
        move, marks = next_move(position.view(), marks, pick)
        parks = move != RESIGN and move[1] in PILES
        messages.append(
            {"move": move} | ({"mark": marks[PILES.index(move[1])][-1]} if parks else {})
        )
        position = position.play(move)
    return Line(messages, position.status is Status.WON)
