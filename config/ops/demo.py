"""Demo players for a scratch database. Every game is played move by move through `game.play`."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from unittest import mock

from django.contrib.auth.models import Group
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from game import deal_kinds, play
from game.deals import calendar, catalog
from game.engine import RESIGN, Level
from game.models import Deal, Game
from game.service.viewer import Viewer
from leaderboard.leagues import membership, owning
from leaderboard.leagues.models import League
from leaderboard.profiles import people
from leaderboard.ratings import closing
from solver_tasks import minting
from solver_tasks.players.house import advisor
from solver_tasks.players.one_plan import OnePlanPlayer

# Marks the accounts. Their names would not do, since anyone can sign up as "Demo 01".
GROUP = "Demo players"
LEAGUE = "Demo league"
CIRCLE = 6
LONGEST_GAME = timedelta(minutes=30)


class Clock:
    """Stands in for the time of day, so that past dailies are played under the usual rules."""

    def __init__(self, moment: datetime, limit: datetime) -> None:
        self.moment, self._limit = min(moment, limit), limit

    def wait(self, seconds: float) -> None:
        self.moment = min(self.moment + timedelta(seconds=seconds), self._limit)


def holds_real_players() -> bool:
    if User._meta.db_table not in connection.introspection.table_names():
        return False
    return User.objects.filter(house_key=None).exclude(groups__name=GROUP).exists()


def fill(count: int, days: int, report: Callable[[str], None]) -> list[User]:
    """The players. The first has played every daily but today's, which is left for a visitor."""
    today = calendar.today()
    dates = [today - timedelta(days=back) for back in reversed(range(days))]
    with _at(calendar.opening_of(dates[0])):
        players = [_player(number) for number in range(1, count + 1)]
        _bring_together(players[:CIRCLE])
    for day in dates:
        report(f"Playing the daily of {day} ...")
        _play_daily(day, players[1:] if day == today else players)
    _number_dailies_by_date()
    closing.rebuild()
    minting.mint_essentials(report)
    report("Playing level deals ...")
    for level in Level:
        for deal in catalog.level_deals(level).order_by("number")[:2]:
            for player in players:
                if not deal.games.filter(player=player).exists():
                    with _at(timezone.now() - LONGEST_GAME) as clock:
                        _play_out(play.start_level(Viewer(player.pk), deal), clock)
    return players


@contextmanager
def _at(moment: datetime) -> Iterator[Clock]:
    clock = Clock(moment, limit=timezone.now())
    # Not `timezone.now` itself: models' defaults hold on to that function.
    with mock.patch("django.utils.timezone.datetime") as source:
        source.now = lambda tz: clock.moment
        yield clock


@transaction.atomic
def _player(number: int) -> User:
    name = f"Demo {number:02}"
    player = User.objects.filter(username=name).first() or User.objects.create_user(name)
    player.groups.add(Group.objects.get_or_create(name=GROUP)[0])
    return player


def _bring_together(players: list[User]) -> None:
    first, *others = players
    league = League.objects.filter(owner=first).first() or owning.create(first, LEAGUE)
    for other in others:
        people.follow(first, other)
        if league.invitation:
            membership.join(league.invitation, other)


def _play_daily(day: date, players: list[User]) -> None:
    opening = calendar.opening_of(day)
    with _at(opening):
        # A running server's worker may take the number first.
        while day in minting.missing_days():
            minting.mint_next_daily()
    latest_start = min(opening + timedelta(days=1), timezone.now()) - LONGEST_GAME
    for place, player in enumerate(players):
        # The same days off in every run, so that running again adds nothing.
        if place == 0 or random.Random(f"{player.username} {day}").random() < 0.85:
            with _at(max(opening, opening + (latest_start - opening) * random.random())) as clock:
                _play_out(play.start_daily(Viewer(player.pk)), clock)


def _play_out(game: Game, clock: Clock) -> None:
    """Most games are an erratic player's. One in ten is the advisor's, with a hint or two."""
    if game.v:
        # Played in an earlier run, or begun by a visitor.
        return
    erratic = OnePlanPlayer(by_rule=random.random() < 0.15, noise=random.uniform(-0.7, 0.7))
    hinted = random.random() < 0.1
    policy = advisor if hinted else erratic.move
    hints_at = random.sample(range(5, 40), random.randint(1, 2)) if hinted else []
    pace = random.uniform(4, 14)
    while game.is_playing:
        clock.wait(random.uniform(1, pace))
        if not game.position.card_moves():
            move = RESIGN
        else:
            if game.v in hints_at:
                game = play.charge_hint(game, game.v).game
            move = policy(game.position.view())
        game = play.move(game, game.v, move).game
    # The advisor's games are Master Bot's.
    play.release(game)


@transaction.atomic
def _number_dailies_by_date() -> None:
    """A database that was served before has today's daily as its first."""
    dailies = Deal.objects.of_kind(deal_kinds.DAILY)
    # Out of the way first, since numbers are unique.
    dailies.update(number=F("number") + minting.next_number(deal_kinds.DAILY, Level.CLASSIC))
    for number, pk in enumerate(dailies.order_by("daily__date").values_list("pk", flat=True), 1):
        dailies.filter(pk=pk).update(number=number)
