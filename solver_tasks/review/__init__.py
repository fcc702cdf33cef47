"""What an ended game teaches: the advisor judges its choices, within what the solver proves."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from game.advisor import judging
from game.advisor.judging import Judgement
from game.engine import Mark, Position, Status
from game.engine.lines import standing_steps

from . import figures
from .hindsight import NoReturn, following_advice
from .timeline import Timeline
from .verdicts import Branch, reconcile, solvers_choices


def review(
    start: Position,
    moves: Sequence[str],
    solution: Sequence[str],
    inherited: int = 0,
    shown: Iterable[Branch] = (),
    marks_after: Callable[[int], Mapping[int, Mark]] | None = None,
) -> dict[str, Any]:
    """The findings as JSON. The first `inherited` moves were made in another game.

    Following the solution, or a winning line that another review has `shown`, is never blamed.
    """
    timeline = Timeline.of(start, moves, solution)
    seeming = judging.judge(start, moves, inherited, timeline.lost_after, marks_after)
    judged = reconcile(start, seeming, timeline, solvers_choices(start, [((), solution), *shown]))
    point = timeline.point and _with_advice(timeline.point, start, judged)
    own_start = start.play_all(moves[:inherited])
    start_chance = timeline.fate(inherited).bound(judging.chance_at(own_start))
    end_chance = judged[-1].chance + judged[-1].luck if judged else start_chance
    cost = sum(each.cost for each in judged)
    forgiven = sum(each.forgiven for each in judged)
    return {
        "moves": [each.to_json() for each in judged],
        "start_chance": round(start_chance, 4),
        "accuracy": figures.accuracy(judged),
        "skill": round(0 - cost, 4),
        "luck": round(end_chance - start_chance + cost + forgiven, 4),
        "too_late": round(0 - forgiven, 4),
        "moments": figures.moments(judged, point and point.losing_move),
        "themes": figures.theme_costs(judged),
        "no_return": point and point.to_json(),
        "lock": timeline.lock and timeline.lock.to_json(),
        "points_left": _points_left(start, judged, inherited),
    }


def _with_advice(point: NoReturn, start: Position, judged: Sequence[Judgement]) -> NoReturn:
    if not point.proved or not (advice := judged[point.after].advice):
        return point
    before = start.play_all(each.move for each in judged[: point.after])
    return following_advice(point, before, advice.move)


def _points_left(
    start: Position, judged: Sequence[Judgement], inherited: int
) -> list[dict[str, Any]]:
    # It loads numba, which a process that merely imports the tasks should be spared.
    from .points_left import points_left

    steps = standing_steps(start, (each.move for each in judged))
    if not steps or steps[-1].after.status is not Status.WON:
        return []
    costly = {number for number, each in enumerate(judged, start=1) if figures.is_costly(each)}
    return [each._asdict() for each in points_left(steps, inherited, costly)]
