"""The inbox is worked out when it is read, with a query for each kind of news that it may hold.

So nothing has to be withdrawn when a tournament is called off, a member is removed, a result is
taken off or an account is deleted.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import compress, groupby
from operator import attrgetter
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Window
from django.db.models.functions import Coalesce, Greatest, Rank
from django.utils import timezone

from accounts.models import Block, User
from game import visibility
from game.deals import calendar
from game.deals.weeks import WEEK, Week
from game.models import Game
from game.service.compiled import compiled, now
from game.service.viewer import Viewer

from ..boards.periods import DAY, Period, Span
from ..leagues.models import League, Membership
from ..models import Standing
from ..races.models import ROOM_LIFE, Race, Seat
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
    # Most players can have none, and the database takes long to plan each kind's query.
    possible = next(iter(_possible(player.pk)), ())
    kinds = compress((_answers, _rematches, _tournaments, _weeks_won), possible)
    return sorted(
        (item for kind in kinds for item in kind(player)), key=attrgetter("at"), reverse=True
    )


def unseen(player: User, items: list[Item]) -> list[Item]:
    return [each for each in items if not player.inbox_seen_at or each.at > player.inbox_seen_at]


def mark_seen(player: User, newest: Item) -> None:
    User.objects.filter(pk=player.pk).update(inbox_seen_at=newest.at)


@compiled
def _possible(me: int) -> QuerySet[User, Any]:
    """Whether the player has what each kind of news needs, in the order of `items_for`."""
    is_answered = Exists(Answer.objects.filter(challenge__player=me))
    has_raced = Exists(Seat.objects.filter(player=me))
    in_league = Exists(Membership.objects.filter(player=me, left_at=None))
    has_entered = Exists(Entrant.objects.filter(player=me))
    has_organised = Exists(Tournament.objects.filter(organiser=me))
    return User.objects.filter(pk=me).values_list(
        is_answered, has_raced, in_league | has_entered | has_organised, in_league
    )


def _answers(player: User) -> Iterator[Item]:
    latest = _answered(player.pk, timezone.now() - ANSWERS_SHOWN_FOR)
    hidden = visibility.hidden_from(Viewer(player.pk), (each.game.player for each in latest))
    return (Item("answer", each.at, each) for each in latest if each.game.player_id not in hidden)


@compiled
def _answered(me: int, since: datetime) -> QuerySet[Answer, Any]:
    answers = (
        Answer.objects.filter(challenge__player=me)
        .filter(Q(game__ended_at__isnull=False) | Q(game__deadline__lte=now()))
        # A guest who answered may since have signed in as the challenger.
        .filter(Q(game__player=None) | Q(game__player__is_active=True) & ~Q(game__player=me))
        .annotate(at=Greatest("noted_at", Coalesce("game__ended_at", "game__deadline")))
        .filter(at__gt=since)
        .select_related("challenge__deal", "game__player")
    )
    return answers.order_by("-at")[:MOST_OF_A_KIND]


def _rematches(player: User) -> Iterator[Item]:
    races = _rooms_waiting(player.pk, timezone.now() - ROOM_LIFE)
    return (Item("rematch", each.created_at, each) for each in races)


@compiled
def _rooms_waiting(me: int, since: datetime) -> QuerySet[Race]:
    races = Race.objects.filter(deal=None, created_at__gt=since, rematch_of__seats__player=me)
    seats = Seat.objects.filter(race=OuterRef("pk"))
    blocked = Block.objects.filter(blocker=me).values("blocked")
    in_the_way = seats.filter(Q(player=me) | Q(player__in=blocked))
    removed = Race.removed.through.objects.filter(race=OuterRef("pk"), user=me)
    waiting = races.filter(Exists(seats), ~Exists(in_the_way), ~Exists(removed))
    return waiting.order_by("-created_at")[:MOST_OF_A_KIND]


def _tournaments(player: User) -> Iterator[Item]:
    monday = Week.current().monday
    running = _not_begun(player.pk, monday, monday - WEEK)
    return (Item("tournament", each.starts_at, each) for each in running)


@compiled
def _not_begun(me: int, monday: date, monday_before: date) -> QuerySet[Tournament]:
    """Those under way that the player has not begun: their own, and the weekly after theirs."""
    played_last = Entrant.objects.filter(player=me, tournament__week=monday_before)
    weekly = Tournament.objects.filter(Exists(played_last), week=monday)
    begun = Game.objects.filter(player=me, deal__round__tournament=OuterRef("pk"))
    theirs = queries.of_player(Viewer(me)) | weekly
    running = theirs.filter(~Exists(begun), starts_at__lte=now(), ends_at__gt=now())
    return running.order_by("-starts_at")[:MOST_OF_A_KIND]


def _weeks_won(player: User) -> Iterator[Item]:
    """Of the last week to close, in all of the player's leagues at once: see `Tables.winners`."""
    week = Period.around((timezone.now() - calendar.DAILY_OPEN_FOR).date() - 6 * DAY, Span.WEEK)
    winners = _winners(player.pk, week.key, calendar.opening_of(week.last + DAY))
    hidden = visibility.hidden_from(Viewer(player.pk), (each.player for each in winners))
    for league, group in groupby(winners, attrgetter("league")):
        tied = list(group)
        players = [visibility.as_seen(each.player, hidden) for each in tied]
        won = WeekWon(league, week, players, tied[0].score)
        yield Item("week", calendar.closing_of(week.last), won)


@compiled
def _winners(me: int, board: str, end: datetime) -> QuerySet[Membership, Any]:
    stays = Membership.objects.filter(Q(left_at=None) | Q(left_at__gte=end), joined_at__lt=end)
    leagues = stays.filter(player=me, left_at=None).values("league")
    line = Standing.objects.filter(board=board, player=OuterRef("player"))
    best = (
        stays.filter(league__in=leagues, player__is_active=True)
        .annotate(score=Subquery(line.values("score")))
        .filter(score__gt=0)
        .annotate(place=Window(Rank(), partition_by="league", order_by=F("score").desc()))
        .filter(place=1)
        .select_related("league", "player")
    )
    return best.order_by("league", "player")
