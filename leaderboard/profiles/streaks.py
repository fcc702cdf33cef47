"""Runs of dailies on consecutive dates. The deal's date counts, never the time of finishing.

A player who plays every day of their own calendar can still miss a daily, since the deal changes
at some other hour than their midnight. Such a gap is bridged. So is an outage.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.conf import settings
from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import zones
from game.deals import calendar
from game.engine import Status
from game.models import Daily, Game
from game.service.compiled import compiled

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
    today, now = calendar.today(), timezone.now()
    begun_on: dict[date, date | None] = {}
    played, won, undecided = set(), set(), {today}
    for day, local_date, stands, status, deadline in _attempts(player_id):
        begun_on[day] = local_date if stands else None
        if stands and status == Status.PLAYING and deadline > now:
            undecided.add(day)
        elif stands:
            undecided.discard(day)
            played.add(day)
            if status == Status.WON:
                won.add(day)
    # Until it is begun, today's daily counts as if it were begun now. That can bridge yesterday.
    if today - 2 * DAY in begun_on and not begun_on.keys() & {today - DAY, today}:
        begun_on[today] = zones.local_date(player_id)
    neutral = undecided | _bridged(begun_on)
    since = min(played, default=today)
    if missed := {since + n * DAY for n in range((today - since).days)} - played:
        neutral |= _unplayable(missed)
    return Streaks(played=_streak(played, neutral, today), won=_streak(won, neutral, today))


@compiled
def _attempts(player_id: int) -> QuerySet[Game, Any]:
    attempts = Game.objects.filter(player=player_id).with_rules(summed=True)
    # A held game breaks nothing while it waits for a moderator.
    stands = ExpressionWrapper(Q(ranked=True) | Q(held=True), BooleanField())
    return attempts.values_list("deal__daily__date", "local_date", stands, "status", "deadline")


def _bridged(begun_on: Mapping[date, date | None]) -> set[date]:
    """The missed dailies between two that were begun on consecutive days of the player's."""
    return {
        day + DAY
        for day, local_date in begun_on.items()
        if local_date and day + DAY not in begun_on
        if begun_on.get(day + 2 * DAY) == local_date + DAY
    }


def _unplayable(missed: set[date]) -> set[date]:
    """Those of these dates that had no daily, and the rest of the outage that led to each."""
    ahead = settings.DAILIES_AHEAD
    minted = set(_minted_from(min(missed) - ahead * DAY))
    missing = missed - minted
    # Dailies run out only after all those minted ahead have passed with no worker running.
    run_ups = ({day - n * DAY for n in range(1, ahead + 1)} for day in missing)
    unattended = {day for run_up in run_ups if run_up <= minted for day in run_up}
    return missing | set(_begun_by_nobody(unattended))


@compiled
def _minted_from(first: date) -> QuerySet[Daily, date]:
    return Daily.objects.filter(date__gte=first).values_list("date", flat=True)


@compiled
def _begun_by_nobody(days: set[date]) -> QuerySet[Daily, date]:
    begun = Game.objects.filter(deal=OuterRef("deal")).with_rules(summed=True)
    return Daily.objects.filter(~Exists(begun), date__in=days).values_list("date", flat=True)


def _streak(counting: Set[date], neutral: Set[date], today: date) -> Streak:
    """A neutral day, bridged, unplayable or not decided yet, adds and breaks nothing."""
    run_to: dict[date, int] = {}
    for day in sorted(counting | neutral):
        run_to[day] = run_to.get(day - DAY, 0) + (day in counting)
    return Streak(current=run_to.get(today, 0), best=max(run_to.values(), default=0))
