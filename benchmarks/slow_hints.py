"""Hunt for the views on which the advisor works longest, by breeding from the slowest so far."""

import random
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from game import advisor
from game.advisor.advisor import Advisor
from game.advisor.encoding import after, replay
from game.advisor.proving.prover import is_locked
from game.engine import PILES, Level, Marks, Position, shuffled_deal
from solver_tasks.players.baseline import by_rank_range
from solver_tasks.players.weak_positions import untidy_position

_KEPT = 8


class Case(NamedTuple):
    position: Position
    marks: Marks | None

    def __str__(self) -> str:
        piles = ["".join(str(mark or "-") for mark in row) for row in self.marks or ()]
        position = self.position
        return f"{position.level} {position.deal} {''.join(position.moves)} {'/'.join(piles)}"


Question = Callable[[Advisor, Case], object]
QUESTIONS: dict[str, Question] = {
    "hint": lambda player, case: player.advise(case.position.view(), case.marks),
    "lock check": lambda player, case: player.check_lock(case.position.view()),
    "rate_moves": lambda player, case: player.rate_moves(case.position.view()),
}


def milliseconds(question: Question, case: Case) -> float:
    """Of CPU, with nothing cached."""
    player = Advisor(advisor.shipped_advisor(case.position.level).model)
    start = time.process_time()
    question(player, case)
    return 1000 * (time.process_time() - start)


def hunt(question: Question, level: Level, tries: int, rng: random.Random) -> tuple[float, Case]:
    """A third of the tries are fresh games, and the rest are variations on the slowest."""
    slowest: list[tuple[float, Case]] = []
    for number in range(tries):
        if number <= tries // 3:
            position = _fresh(level, rng)
        else:
            position = _vary(rng.choice(slowest)[1].position, rng)
        case = Case(position, _scribbled_marks(position, rng))
        cost = milliseconds(question, case)
        if len(slowest) < _KEPT or cost > slowest[-1][0]:
            # Timed twice, so that a hiccup of the machine does not breed.
            slowest.append((min(cost, milliseconds(question, case)), case))
            slowest = sorted(slowest, key=lambda pair: -pair[0])[:_KEPT]
    return slowest[0]


def _fresh(level: Level, rng: random.Random) -> Position:
    if rng.random() < 0.3:
        return _play_on(untidy_position(rng, level), rng.randrange(4), rng)
    return _play_on(Position.start(shuffled_deal(rng), level), rng.randint(25, 85), rng)


def _vary(position: Position, rng: random.Random) -> Position:
    back = rng.choice([0, 1, 2, 3, 5, 8, 13, 21])
    earlier = Position.start(position.deal, position.level).play_all(
        position.moves[: max(0, len(position.moves) - back)]
    )
    seen, rest = earlier.deal[: earlier.placed], earlier.deal[earlier.placed :]
    earlier = earlier._replace(deal=seen + "".join(rng.sample(rest, len(rest))))
    return _play_on(earlier, back + rng.randrange(4), rng)


def _play_on(position: Position, moves: int, rng: random.Random) -> Position:
    """Some more moves by one of several poor players, stopping while a card can still move."""
    style = rng.choice([_at_random, _by_range, _hoarding, _on_the_brink, _on_the_brink])
    for _ in range(moves):
        following = position.play(style(position, rng))
        if not following.card_moves():
            break
        position = following
    return position


def _at_random(position: Position, rng: random.Random) -> str:
    return rng.choice(position.card_moves())


def _by_range(position: Position, _: random.Random) -> str:
    return by_rank_range(position.view())


def _on_the_brink(position: Position, rng: random.Random) -> str:
    """Any move that does not lock the piles, which keeps a game barely alive."""
    return next(_unlocking(position, rng), position.card_moves()[0])


def _hoarding(position: Position, rng: random.Random) -> str:
    """The same, but it parks whenever it can, and the piles grow tall."""
    parks = (move for move in _unlocking(position, rng) if move[1] in PILES)
    return next(parks, None) or _on_the_brink(position, rng)


def _unlocking(position: Position, rng: random.Random) -> Iterator[str]:
    moves, table = position.card_moves(), replay(position.view())[1]
    for move in rng.sample(moves, len(moves)):
        if not is_locked(after(table, move, position.turned)):
            yield move


def _scribbled_marks(position: Position, rng: random.Random) -> Marks | None:
    share = rng.choice([0, 0.1, 0.5, 0.9, 1])
    marks = tuple(
        tuple(rng.randint(1, 4) if rng.random() < share else None for _ in pile)
        for pile in position.layout.piles
    )
    return marks if share else None
