"""The inbox is worked out when it is read, with one query for each kind of news.

So nothing has to be withdrawn when a tournament is called off, a member is removed, a result is
taken off or an account is deleted.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from operator import attrgetter

from django.db.models import Exists, F, OuterRef, Q, Subquery, Window
from django.db.models.functions import Coalesce, Greatest, Rank
from django.utils import timezone

from accounts.models import User
from game import visibility
from game.deals import calendar
from game.deals.weeks import WEEK, Week
from game.models import Game
from game.service.viewer import Viewer

from ..boards.periods import DAY, Period, Span
from ..leagues.models import League, Membership
from ..models import Standing
from ..races.models import ROOM_LIFE, Race
from ..tournaments import queries
from ..tournaments.models import Entrant, Tournament
from .models import Answer

MOST_OF_A_KIND = 30
ANSWERS_SHOWN_FOR = timedelta(days=30)


@dataclass(frozen=True)
class WeekWon:
    league: League
    week: Period
    winners: list[User]
    score: int


@dataclass(frozen=True)
class Item:
    kind: str
    at: datetime
    about: Answer | Race | Tournament | WeekWon


def items_for(player: User) -> list[Item]:
    """The newest first."""
    kinds = (_answers, _rematches, _tournaments, _weeks_won)
    return sorted(
        (item for kind in kinds for item in kind(player)), key=attrgetter("at"), reverse=True
    )


def unseen(player: User, items: list[Item]) -> list[Item]:
    return [each for each in items if not player.inbox_seen_at or each.at > player.inbox_seen_at]


def mark_seen(player: User, newest: Item) -> None:
    User.objects.filter(pk=player.pk).update(inbox_seen_at=newest.at)


def _answers(player: User) -> Iterator[Item]:
    now = timezone.now()
    answers = (
        Answer.objects.filter(challenge__player=player)
        .filter(Q(game__ended_at__isnull=False) | Q(game__deadline__lte=now))
        # A guest who answered may since have signed in as the challenger.
        .filter(Q(game__player=None) | Q(game__player__is_active=True) & ~Q(game__player=player))
        .annotate(at=Greatest("noted_at", Coalesce("game__ended_at", "game__deadline")))
        .filter(at__gt=now - ANSWERS_SHOWN_FOR)
        .select_related("challenge__deal", "game__player")
    )
    latest = list(answers.order_by("-at")[:MOST_OF_A_KIND])
    hidden = visibility.hidden_from(Viewer(player.pk), (each.game.player for each in latest))
    return (Item("answer", each.at, each) for each in latest if each.game.player_id not in hidden)


def _rematches(player: User) -> Iterator[Item]:
    """Rooms that still wait for the player."""
    waiting = Race.objects.filter(deal=None, created_at__gt=timezone.now() - ROOM_LIFE)
    races = waiting.filter(rematch_of__seats__player=player).exclude(seats__player=player)
    races = races.exclude(seats__player__in=player.blocks.values("blocked"))
    races = races.exclude(removed=player).exclude(seats=None).order_by("-created_at")
    return (Item("rematch", each.created_at, each) for each in races[:MOST_OF_A_KIND])


def _tournaments(player: User) -> Iterator[Item]:
    """Those under way that the player has not begun: their own, and the weekly after theirs."""
    now, monday = timezone.now(), Week.current().monday
    played_last = Entrant.objects.filter(player=player, tournament__week=monday - WEEK)
    weekly = Tournament.objects.filter(Exists(played_last), week=monday)
    begun = Game.objects.filter(player=player, deal__round__tournament=OuterRef("pk"))
    theirs = queries.of_player(Viewer(player.pk)) | weekly
    running = theirs.filter(~Exists(begun), starts_at__lte=now, ends_at__gt=now)
    return (
        Item("tournament", each.starts_at, each)
        for each in running.order_by("-starts_at")[:MOST_OF_A_KIND]
    )


def _weeks_won(player: User) -> Iterator[Item]:
    """Of the last week to close, in all of the player's leagues at once: see `Tables.winners`."""
    week = Period.around((timezone.now() - calendar.DAILY_OPEN_FOR).date() - 6 * DAY, Span.WEEK)
    end = calendar.opening_of(week.last + DAY)
    stays = Membership.objects.filter(Q(left_at=None) | Q(left_at__gte=end), joined_at__lt=end)
    leagues = stays.filter(player=player, left_at=None).values("league")
    line = Standing.objects.filter(board=week.key, player=OuterRef("player"))
    best = (
        stays.filter(league__in=leagues, player__is_active=True)
        .annotate(score=Subquery(line.values("score")))
        .filter(score__gt=0)
        .annotate(place=Window(Rank(), partition_by="league", order_by=F("score").desc()))
        .filter(place=1)
        .select_related("league", "player")
    )
    winners = list(best.order_by("league", "player"))
    hidden = visibility.hidden_from(Viewer(player.pk), (each.player for each in winners))
    for league, group in groupby(winners, attrgetter("league")):
        tied = list(group)
        players = [visibility.as_seen(each.player, hidden) for each in tied]
        won = WeekWon(league, week, players, tied[0].score)
        yield Item("week", calendar.closing_of(week.last), won)
