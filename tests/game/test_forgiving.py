import random

import pytest

from benchmarks.players.careless import careless
from benchmarks.players.coached import play_coached
from game.deals.forgiving_stocks import STOCKS
from game.engine import Level, Status
from game.models import Deal, Game
from solver_tasks.fair_deals import fields_if_fair
from solver_tasks.players.by_chips import play_by_chips
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, make_forgiving_deals, play_moves, start

pytestmark = pytest.mark.usefixtures("requested_tasks")


@pytest.fixture
def older(db):
    """A Gentle deal that was in the pool before the forgiving ones."""
    deal = make_deal(grade=1)
    make_forgiving_deals()
    return deal


def begin(client, mode="coached", **fields):
    client.post("/games/new/", {"mode": mode, **fields})
    return Game.objects.latest("started_at")


@pytest.mark.parametrize("stock", STOCKS)
def test_nearly_any_choice_of_chips_wins(stock):
    pick = careless(1, random.Random(0))
    assert sum(play_by_chips(stock, pick=pick).status is Status.WON for _ in range(30)) >= 28


@pytest.mark.slow
@pytest.mark.parametrize("stock", STOCKS)
def test_it_is_fit_to_serve_as_gentle_and_the_coach_lets_every_star_pass(stock):
    assert fields_if_fair(stock, Level.CLASSIC, [1])
    assert play_coached(stock, Level.CLASSIC).stops == 0


@pytest.mark.parametrize("fields", [{}, {"grade": 1}])
def test_a_guest_gets_one_after_another_for_as_long_as_they_lose(client, older, fields):
    ended = [play_moves(begin(client, **fields), ["resign"]) for _ in STOCKS * 2]
    assert tuple(game.deal.cards for game in ended) == STOCKS * 2


def test_after_a_win_of_any_kind_the_deals_are_ordinary(ann, bob, older):
    finish(ann, make_deal(level="peek"))
    assert begin(signed_in(ann), grade=1).deal == older
    assert begin(signed_in(bob), grade=1).deal.cards == STOCKS[0]


def test_whoever_asks_for_something_else_gets_it(client, older):
    hard, peek = make_deal(grade=4), make_deal(level="peek", grade=1)
    assert begin(client, "practice", grade=1).deal == older
    assert begin(client, grade=4).deal == hard
    assert begin(client, level="peek", grade=1).deal == peek
    assert begin(client, number=older.number).deal == older


def test_a_ranked_attempt_in_progress_keeps_its_rank(ann, older):
    attempts = [start(ann, deal) for deal in Deal.objects.filter(cards__in=STOCKS)]
    game = begin(signed_in(ann), grade=1)
    assert (game.mode, game.deal) == ("coached", older)
    assert Game.objects.filter(ranked=True).count() == len(attempts) == len(STOCKS)
