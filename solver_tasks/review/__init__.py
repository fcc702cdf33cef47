"""What an ended game teaches: the advisor judges its choices, the solver its outcome."""

from collections.abc import Sequence
from typing import Any

from game.advisor import judging
from game.engine import Position, Status
from game.engine.lines import standing_steps

from .hindsight import first_lock, locking_step, no_return

__all__ = ["locking_step", "review"]


def review(
    start: Position, moves: Sequence[str], solution: Sequence[str], inherited: int = 0
) -> dict[str, Any]:
    """The findings as JSON. The first `inherited` moves were made in another game."""
    steps = standing_steps(start, moves)
    won = bool(steps) and steps[-1].after.status is Status.WON
    point = None if won else no_return(start, steps, solution)
    lost_after = point.lost_after if point else None
    judged = judging.judge(start, moves, inherited, lost_after)
    start_chance = judging.chance_at(start.play_all(moves[:inherited]))
    end_chance = judged[-1].chance + judged[-1].luck if judged else start_chance
    cost = sum(each.cost for each in judged)
    forgiven = sum(each.forgiven for each in judged)
    lock = None if won else first_lock(steps)
    return {
        "moves": [each.to_json() for each in judged],
        "start_chance": round(start_chance, 4),
        "accuracy": judging.accuracy(judged),
        "skill": round(0 - cost, 4),
        "luck": round(end_chance - start_chance + cost + forgiven, 4),
        "too_late": round(0 - forgiven, 4),
        "moments": judging.moments(judged),
        "no_return": point and point.to_json(),
        "lock": lock and lock.to_json(),
    }
