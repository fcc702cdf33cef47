"""Runs of dailies on consecutive dates. The deal's date counts, never the time of finishing."""

from collections.abc import Set
from dataclasses import dataclass
from datetime import date

from game.deals import calendar
from game.engine import Status
from game.models import Game

from ..boards.periods import DAY


@dataclass(frozen=True)
class Streak:
    current: int
    best: int


@dataclass(frozen=True)
class Streaks:
    played: Streak
    won: Streak


def streaks_of(player_id: int) -> Streaks:
    games = Game.objects.filter(player=player_id, ranked=True).with_rules(summed=True)
    today = calendar.today()
    unfinished = set(games.playing().values_list("deal__daily__date", flat=True))
    status_on: dict[date, str] = dict(games.ended().values_list("deal__daily__date", "status"))
    undecided = (unfinished | {today}) - status_on.keys()
    won = {day for day, status in status_on.items() if status == Status.WON}
    return Streaks(
        played=_streak(status_on.keys(), undecided, today),
        won=_streak(won, undecided, today),
    )


def _streak(counting: Set[date], undecided: Set[date], today: date) -> Streak:
    """An undecided day, today or one whose game can still be finished, adds and breaks nothing."""
    run_to: dict[date, int] = {}
    for day in sorted(counting | undecided):
        run_to[day] = run_to.get(day - DAY, 0) + (day in counting)
    return Streak(current=run_to.get(today, 0), best=max(run_to.values(), default=0))
