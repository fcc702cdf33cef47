"""Bring the advisor's judgements, made without the stock, into line with what is proved."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from game.advisor.judging import Better, Judgement, Verdict, verdict_of
from game.engine import RESIGN, STOCK, Layout, Position
from game.engine.lines import standing_steps

from .hindsight import winning_moves
from .timeline import FAINT, Fate, Timeline

Choice: TypeAlias = tuple[Layout, str]  # a table, and the move made from it
Branch: TypeAlias = tuple[Sequence[str], Sequence[str]]  # a player's moves, then the solver's

_UNRATED = (Verdict.UNDONE, Verdict.INHERITED)
_BLAMED = (Verdict.FINE, Verdict.MISTAKE, Verdict.BLUNDER)


def solvers_choices(start: Position, branches: Iterable[Branch]) -> set[Choice]:
    choices: set[Choice] = set()
    for own, line in branches:
        if winning_moves(start, [*own, *line]):
            steps = standing_steps(start, [*own, *line])
            choices |= {(step.before.layout, step.move) for step in steps if step.number > len(own)}
    return choices


def reconcile(
    start: Position, judged: Sequence[Judgement], timeline: Timeline, by_solver: set[Choice]
) -> list[Judgement]:
    settled, position = [], start
    for made, seeming in enumerate(judged):
        was = timeline.fate(made)
        # Resigning leaves the cards as they were.
        now = was if seeming.move == RESIGN else timeline.fate(made + 1)
        if was.is_lost:
            each = _too_late(seeming)
        else:
            each = _bounded(seeming, was, now)
            if each.verdict not in _UNRATED:
                rescue = timeline.point.line if timeline.point and was is Fate.WINNABLE else ()
                each = _rated(each, seeming, position, now, rescue)
            if each.verdict in _BLAMED and (position.layout, each.move) in by_solver:
                each = replace(_unblamed(each), by_solver=True)
        settled.append(replace(each, fate=now.value))
        position = position.play(each.move)
    return settled


def _unblamed(each: Judgement) -> Judgement:
    return replace(each, verdict=Verdict.FINE, advice=None)


def _too_late(seeming: Judgement) -> Judgement:
    verdict = seeming.verdict if seeming.verdict in _UNRATED else Verdict.TOO_LATE
    return replace(seeming, verdict=verdict, chance=0.0, best_chance=0.0, luck=0.0)


def _bounded(seeming: Judgement, was: Fate, now: Fate) -> Judgement:
    if seeming.move == RESIGN or now is Fate.LOCKED:
        chance = 0.0
    elif now is Fate.LOST:
        # The player could not see that, so the move keeps its chance and luck takes it away.
        chance = min(seeming.chance, 1 - FAINT)
    else:
        chance = now.bound(seeming.chance)
    luck = now.bound(seeming.chance + seeming.luck) - chance if seeming.move[0] == STOCK else 0.0
    return replace(seeming, chance=chance, best_chance=was.bound(seeming.best_chance), luck=luck)


def _rated(
    each: Judgement, seeming: Judgement, before: Position, now: Fate, rescue: Sequence[str]
) -> Judgement:
    """The verdict on a move made while the game was not known to be lost."""
    ends_it = now.is_lost or each.move == RESIGN
    if seeming.best_chance and (each.chance or each.move != each.best):
        verdict = seeming.verdict if each.chance else verdict_of(0.0, each.best_chance)
        return replace(
            each, verdict=Verdict.FINE if ends_it and verdict is Verdict.BEST else verdict
        )
    # The advisor had no way out to offer, as when only an undo would help.
    if not (ends_it and rescue):
        return _unblamed(each)
    advice = Better(rescue[0], before.view().rank_moved(rescue[0]), in_hindsight=True)
    return replace(each, verdict=Verdict.MISTAKE, best=advice.move, advice=advice)
