"""Count the site's use from its games and accounts, in five queries."""

from collections.abc import Iterator
from contextlib import nullcontext
from datetime import date, datetime, timedelta
from itertools import groupby
from operator import attrgetter

from django.db import connection, transaction
from django.db.models import Case, Count, Exists, OuterRef, Q, TextField, Value, When
from django.db.models.functions import Cast, Length, Replace, TruncDate
from django.utils import timezone

from accounts.models import User
from game import modes
from game.deals import calendar
from game.engine import Status
from game.engine.cards import STOCK_SIZE
from game.engine.moves import STOCK
from game.models import Daily, Game

from . import newcomers
from .figures import Day, Usage
from .newcomers import Ending, Played

# Within the time for which guests' games are kept. Further back only those who signed up are
# left, and every rate would look better than it was.
DAYS = 28

_IS_BOT = Q(bot_account=True) | Q(house_key__isnull=False)

Days = dict[date, Day]


def count() -> Usage:
    now = timezone.now()
    dates = [now.date() - timedelta(days=back) for back in reversed(range(DAYS))]
    days = {each: Day(each) for each in dates}
    usage, since = Usage(now, list(days.values())), calendar.opening_of(dates[0])
    _add_players(usage, days, since)
    _add_sign_ups(usage, days, since)
    _add_dailies(usage, days)
    return usage


def _add_players(usage: Usage, days: Days, since: datetime) -> None:
    earlier = Game.objects.filter(started_at__lt=since)
    # Behind a pooler a cursor lasts only as long as a transaction. On SQLite one would stop play.
    with nullcontext() if connection.vendor == "sqlite" else transaction.atomic():
        known = set(earlier.values_list("player", "guest").distinct())
        played = _games_by_person(since, usage.counted_at)
        for (player, guest), theirs in groupby(played, attrgetter("player", "guest")):
            games = list(theirs)
            usage.players += 1
            for each in {game.started_at.date() for game in games}:
                if player:
                    days[each].accounts += 1
                else:
                    days[each].guests += 1
            if (player, guest) not in known:
                _add_newcomer(usage, days[games[0].started_at.date()], games)


def _games_by_person(since: datetime, until: datetime) -> Iterator[Played]:
    """Each person's together, oldest first. No log leaves the database, as they are long."""
    log, from_stock = Cast("log", TextField()), f'"{STOCK}'
    rest = Replace(log, Value(from_stock), Value(""), output_field=TextField())
    placed = Case(
        When(status__in=newcomers.PLAYED_OUT, then=Value(STOCK_SIZE)),
        default=(Length(log) - Length(rest)) / len(from_stock),
    )
    games = (
        Game.objects.filter(started_at__range=(since, until))
        .exclude(player__in=User.objects.filter(_IS_BOT))
        .annotate(placed=placed)
        .order_by("player", "guest", "started_at", "pk")
    )
    return map(Played._make, games.values_list(*Played._fields).iterator())


def _add_newcomer(usage: Usage, day: Day, games: list[Played]) -> None:
    day.newcomers += 1
    day.back_after_day += newcomers.came_back(games, 1)
    day.back_after_week += newcomers.came_back(games, 7)
    first = games[0]
    if not (ending := newcomers.ending_of(first, usage.counted_at)):
        usage.still_playing += 1
        return
    usage.endings[ending] += 1
    if modes.MODES[first.mode].coach:
        usage.coached_endings[ending] += 1
    if ending in (Ending.RESIGNED, Ending.LEFT):
        usage.left_after[first.placed] += 1
    steps = newcomers.steps_of(games)
    usage.steps.update(steps)
    if stop := newcomers.stop_of(steps):
        usage.stops[stop] += 1


def _add_sign_ups(usage: Usage, days: Days, since: datetime) -> None:
    joined = User.objects.filter(date_joined__range=(since, usage.counted_at)).exclude(_IS_BOT)
    has_played = Exists(Game.objects.filter(player=OuterRef("pk")))
    by_day = joined.values_list(TruncDate("date_joined"))
    for day, total, idle in by_day.annotate(Count("pk"), idle=Count("pk", filter=~Q(has_played))):
        days[day].sign_ups = total
        usage.sign_ups_without_game += idle


def _add_dailies(usage: Usage, days: Days) -> None:
    dailies = Daily.objects.filter(date__in=days, deal__opens_at__lte=usage.counted_at)
    day_of = {}
    for deal, day, grade in dailies.values_list("deal", "date", "deal__grade"):
        day_of[deal] = days[day]
        days[day].grade = grade
    # No bot's game is ranked, nor an archive game, nor a result that is held or taken off.
    attempts = Game.objects.filter(deal__in=day_of, ranked=True).ended().values_list("deal")
    wins = Count("deal", filter=Q(status=Status.WON))
    for deal, ended, won in attempts.annotate(ended=Count("deal"), won=wins):
        day_of[deal].daily_ended, day_of[deal].daily_won = ended, won
