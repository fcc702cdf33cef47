"""Tournaments for tests, on deals made without the solver."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from game import play
from game.deals import weeks
from game.models import Deal, Game
from game.service.viewer import Viewer
from leaderboard.boards.options import Options
from leaderboard.tournaments import rounds, scheduling
from leaderboard.tournaments.boards import TournamentBoard
from leaderboard.tournaments.models import Tournament

from .factories import make_deal, make_house_game, play_moves
from .results import line_to

HOUR = timedelta(hours=1)


def fill_pool(deals, level="classic"):
    return [make_deal("tournament", level, opens_at=None, public_at=None) for _ in range(deals)]


def make_tournament(organiser, deals=2, wait=timedelta(0), level="classic", name="Cup", **terms):
    """Open for an hour, after the wait."""
    fill_pool(deals, level)
    start = timezone.now() + wait
    return scheduling.schedule(organiser, name, level, deals, start, start + HOUR, **terms)


def make_weekly(week=None):
    week = week or weeks.Week.current()
    for _ in weeks.GRADES:
        window = {"opens_at": week.opens_at, "public_at": week.closes_at}
        make_house_game(make_deal("weekly", week.level, **window))
    scheduling.open_weekly(week)
    return Tournament.objects.get(week=week.monday)


def deal_of(tournament, number=1):
    return Deal.objects.get(round__tournament=tournament, round__number=number)


def begin(player, tournament, number=1):
    return rounds.start(tournament, number, player.pk)


def score(player, tournament, number=1, cards=48):
    """An ended game with `cards` played home: a win at 48."""
    game = begin(player, tournament, number)
    return play_moves(game, [*line_to(game.deal, cards), *["resign"] * (cards < 48)])


@transaction.atomic
def let_pass(tournament, gone):
    """Move its stored times into the past, which every thread and process sees all at once."""

    def move(rows, *times):
        rows.update(**{name: F(name) - gone for name in times})

    move(Tournament.objects.filter(pk=tournament.pk), "starts_at", "ends_at")
    move(Deal.objects.filter(round__tournament=tournament), "opens_at", "public_at")
    move(Game.objects.filter(deal__round__tournament=tournament), "deadline")
    tournament.refresh_from_db()


def close(tournament):
    let_pass(tournament, tournament.ends_at - timezone.now())
    play.expire_overdue(Game.objects.all())


def standings_of(tournament):
    entries = TournamentBoard(tournament).page(Viewer(), Options()).entries
    return [(each.rank, each.player.username, each.score) for each in entries]
