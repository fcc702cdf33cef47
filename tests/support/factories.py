"""Stored things for tests, made without the solver."""

import io
import itertools

from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from game import play
from game.deals import calendar
from game.deals.forgiving_stocks import STOCKS
from game.models import Daily, Deal
from game.service.viewer import Viewer
from solver_tasks.players.by_chips import play_by_chips

from .deals import winnable_deal

PASSWORD = "a long enough password"
_seeds = itertools.count()


def deal_from_the_start(seed=0):
    """So that a test gets the same deals whichever tests ran before it."""
    global _seeds
    _seeds = itertools.count(seed)


def make_deal(kind="level", level="classic", cards=None, **fields):
    dealt, solution = winnable_deal(next(_seeds), level)
    number = Deal.objects.filter(kind=kind, level=level).count() + 1
    now = timezone.now()
    defaults = {"solution": solution, "grade": 3, "par": 800, "opens_at": now, "public_at": now}
    return Deal.objects.create(
        kind=kind, level=level, number=number, cards=cards or dealt, **defaults | fields
    )


def make_forgiving_deals():
    return [make_deal(cards=each, solution=play_by_chips(each).moves, grade=1) for each in STOCKS]


def make_daily(day=None, **fields):
    day = day or calendar.today()
    deal = make_deal(
        "daily", opens_at=calendar.opening_of(day), public_at=calendar.closing_of(day), **fields
    )
    Daily.objects.create(date=day, deal=deal)
    return deal


def make_user(name, **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def make_house_game(deal, name="Test Bot"):
    bot, _ = User.objects.get_or_create(username=name, house_key=name.lower().replace(" ", "-"))
    return play.record_house_game(bot, deal, deal.first_position().play_all(deal.solution))


def play_moves(game, moves):
    for move in moves:
        turn = play.move(game, game.v, move)
        assert turn.applied, turn.refusal
        game = turn.game
    return game


def start(user, deal):
    viewer = Viewer(user.pk)
    return play.start_daily(viewer) if deal.kind == "daily" else play.start_level(viewer, deal)


def finish(user, deal, moves=None):
    """An ended game: won, or resigned after the first `moves` moves of the winning line."""
    line = deal.solution if moves is None else [*deal.solution[:moves], "resign"]
    return play_moves(start(user, deal), line)


def bot_token(name):
    """That of a new bot account."""
    printed = io.StringIO()
    call_command("bot", name, stdout=printed)
    return printed.getvalue().strip()
