"""Causes of every flaw, with each kind of place and of card that its sentences can name."""

from itertools import product

from game.advisor.explaining.flaws import Cause, Flaw
from game.themes import Theme

PILES = ("959", "9", "4", "8")
OF_PILE_PLAYS = {Flaw.STRANDS, Flaw.IGNORES_MARK}
OF_PLAYS = {Flaw.TAKES_MARKED, Flaw.NO_FOLLOWER, Flaw.TAKES_PLACE, Flaw.TOO_SOON}
OF_ANY_MOVE = {Flaw.LOCKS, Flaw.CLASHES}
OF_TURNED_CARD = {Flaw.NO_PLACE, Flaw.MISSES_OPENING}


def _played(flaw):
    if flaw in OF_PILE_PLAYS:
        return ["a2"]
    if flaw in OF_PLAYS:
        return ["s2", "a2"]
    return ["sa", "s2", "a2"][: 3 if flaw in OF_ANY_MOVE else 2 if flaw in OF_TURNED_CARD else 1]


def _lines(flaw):
    if flaw is Flaw.PARKS_PLAYABLE:
        return [["s3"]]
    if flaw is Flaw.MISSES_OPENING:
        plays = ["c1", "d4", "b1"]
        return [["sd"], *([*plays[:n], last] for n in (1, 2, 3) for last in ("sd", "s3"))]
    return [["sd"]]


def causes_with(flaw):
    blamed = [((0, 2),), ((0, 0),), ((0, 1), (0, 3)), ((0, 0), (0, 1)), ((0, 1), (2, 0), (3, 0))]
    needs_step = {Flaw.IGNORES_MARK, Flaw.LOSES_JOB, Flaw.NO_FOLLOWER}
    steps = [2] if flaw in needs_step | {Flaw.MISSES_RUN, Flaw.MISSES_ORDER} else [2, None]
    for played, (better, *then), cards, step in product(_played(flaw), _lines(flaw), blamed, steps):
        details = {"then": tuple(then), "coming": "JK7", "step": step, "counts": (2, 1)}
        yield Cause(flaw, Theme.JOBS, played, better, PILES, "J", cards, **details)
