"""Where a won game parked a card that could have gone straight home, and at what risk."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from game.advisor import points_advisor
from game.advisor.encoding import Table, after, replay, steps_towards
from game.advisor.proving.prover import Prover
from game.engine import PILES, STOCK_SIZE, Position
from game.engine.lines import Step
from game.engine.score import DIRECT_BONUS

MOST_SHOWN = 3
# A bonus is not worth showing if taking it costs most of another, or the game is likely lost by it.
LEAST_GAIN = 0.5
MOST_RISK = 0.25
_STEPS, _WAYS = 4000, 3  # to look for ways home from one table, and how many of them are weighed


class MissedBonus(NamedTuple):
    number: int  # of the move in whose place `line` begins
    card: int  # of the stock, from 1
    line: list[str]  # plays from piles, if any, and then that card straight home
    ranks: str  # of the cards that it moves
    risk: float  # what it would have added to the chance of losing
    points: int = DIRECT_BONUS


class _Miss(NamedTuple):
    value: float  # the bonuses gained, less what the risk costs
    slot: int
    bonus: MissedBonus


def points_left(
    steps: Sequence[Step], inherited: int = 0, costly: Container[int] = ()
) -> list[MissedBonus]:
    """The few that were most worth taking, in the order of play. `steps` are those of a won game.

    A place on a foundation is named once, and not at all if a later stock card earned its bonus.
    A turn with a `costly` move is left out: what it risked matters more than its points.
    """
    tables = replay(steps[-1].after.view())[0][1:]
    earned = {table[-1] for table in tables}
    best: dict[int, _Miss] = {}
    turns = (turn for turn in _parking_turns(steps) if all(s.number not in costly for s in turn))
    misses = (miss for turn in turns for miss in _misses(turn, earned))
    for miss in sorted(misses, key=lambda miss: -miss.value):
        is_new = all(each.bonus.card != miss.bonus.card for each in best.values())
        if is_new and miss.bonus.number > inherited:
            best.setdefault(miss.slot, miss)
    return sorted(miss.bonus for miss in islice(best.values(), MOST_SHOWN))


def _parking_turns(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """Each stock card that was parked, after the plays from piles that were made beside it."""
    turns = (list(turn) for _, turn in groupby(steps, lambda step: step.before.placed))
    return (turn for turn in turns if turn[-1].move[1] in PILES)


def _misses(turn: list[Step], earned: set[int]) -> Iterator[_Miss]:
    view = turn[-1].before.view()
    history, table = replay(view)
    chooser = points_advisor(view.level).chooser
    # A play from a pile may have opened the card's place, or filled it.
    for start in dict.fromkeys([table, history[-1]]):
        assert view.turned
        safe = Prover(_STEPS).safe_placements(start, view.turned, len(view.piles))
        wanted = (goal for goal in safe if goal[-1] < STOCK_SIZE and goal[-1] not in earned)
        for goal in islice(wanted, _WAYS):
            made = chooser.prospect(history, after(table, turn[-1].move, view.turned), view.next)
            other = chooser.prospect(history, goal, view.next)
            risk = max(0.0, other.risk - made.risk)
            if other.bonuses - made.bonuses >= LEAST_GAIN and risk <= MOST_RISK:
                yield _Miss(other.value - made.value, goal[-1], _told(turn, goal, risk))


def _told(turn: list[Step], goal: Table, risk: float) -> MissedBonus:
    """From the first move of the turn that leads away from the goal."""
    parting = next(
        step for step in turn if step.move not in steps_towards(_table(step.before), goal)
    )
    position, line, ranks = parting.before, [], ""
    while position.placed < len(goal):
        move = steps_towards(_table(position), goal)[0]
        line.append(move)
        ranks += position.view().rank_moved(move)
        position = position.play(move)
    return MissedBonus(parting.number, len(goal), line, ranks, round(risk, 4))


def _table(position: Position) -> Table:
    return replay(position.view())[1]
