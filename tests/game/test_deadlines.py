"""Readers see an overdue game as expired, and one writer stores that."""

import json
import re
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game import play
from game.models import Game
from game.play import deadlines
from game.service import queues
from game.signals import game_ended
from game.tasks import expire_games
from tests.support.clients import Visitor, signed_in
from tests.support.factories import finish, make_deal, make_user, play_moves, start
from tests.support.races import game_of, let_pass, running_race
from tests.support.results import (
    assert_boards_equal_the_recount,
    daily_of,
    days_ago,
    listed,
    noon_of,
)
from tests.support.threads import at_once
from tests.support.waiting import eventually
from tests.support.world import World, make_overdue

# They read the stored boards, which wait for the writer.
BOARDS = re.compile(r"(api/v1/leaderboards|boards|daily|leagues|levels/<)")


def abandon(player, deal):
    return play_moves(start(player, deal), deal.solution[:40])


def stored_games():
    return list(Game.objects.order_by("pk").values())


@pytest.mark.slow
@time_machine.travel("2027-03-19 12:00Z", tick=False)
def test_no_page_stores_an_expiry_or_changes_when_one_is_stored(db, requested_tasks):
    world = World()
    me, [other] = world.me, world.others
    daily, level = daily_of(days_ago(2)), make_deal()
    with noon_of(days_ago(2)):
        pairs = {"daily": [abandon(p, daily) for p in (me, other)]}
    pairs["level"] = [abandon(player, level) for player in (me, other)]
    race = running_race(me, other)
    pairs["race"] = [play_moves(game_of(player, race), ["sa"]) for player in (me, other)]
    let_pass(race, hours=1)
    make_overdue(level.games.all())
    routes, client = {}, signed_in(me)
    for kind, (game, rival) in pairs.items():
        deal = {"kind": kind, "number": game.deal.number}
        found = world.addresses(game_id=game.pk, other_id=rival.pk, race_id=race.pk, **deal)
        routes |= {address: route for route, address in found.items()}

    def look():
        pages = {address: client.get(address).content.decode("latin-1") for address in routes}
        return {
            address: re.sub(r"\w{64}|form_key\W+value=\S+", "", page)
            for address, page in pages.items()
        } | {"export": json.loads(client.post("/accounts/export/").getvalue())}

    untouched = stored_games()
    look()  # the first look asks for the reviews
    before = look()
    assert stored_games() == untouched
    for game, _ in pairs.values():
        assert json.loads(before[f"/api/v1/games/{game.pk}"])["status"] == "expired"
    assert play.expire_overdue(Game.objects.all()) == 6
    changed = {routes.get(key, key) for key, page in look().items() if page != before[key]}
    assert {route for route in changed if not BOARDS.match(route)} <= {
        "games/<str:game_id>/result/"
    }


def test_an_overdue_game_reaches_the_sums_without_the_expiry_task(client, ann, sweeper):
    daily = daily_of(days_ago(3))
    with noon_of(days_ago(3)):
        abandon(ann, daily)
    eventually(lambda: listed(client, "all") == [(1, "ann")])


def test_the_end_screen_counts_its_own_game_before_the_board_has_it(ann, bob):
    deal = make_deal()
    finish(bob, deal, 0)
    game = abandon(ann, deal)
    make_overdue(deal.games.all())
    before = signed_in(ann).get(f"/games/{game.pk}/result/").context
    play.expire_overdue(deal.games.all())
    after = signed_in(ann).get(f"/games/{game.pk}/result/").context
    assert (before["players"], before["rank"], before["percentile"]) == (2, 1, 100)
    assert all(before[name] == after[name] for name in ("players", "rank", "percentile", "bands"))


def test_an_overdue_attempt_opens_its_guarded_deal_to_its_player(ann, bob, daily):
    theirs = finish(bob, daily)
    start(ann, daily)
    assert signed_in(ann).get(f"/api/v1/games/{theirs.pk}/replay").status_code == 403
    make_overdue(daily.games.all())
    assert signed_in(ann).get(f"/api/v1/games/{theirs.pk}/replay").status_code == 200


def test_a_look_at_the_stock_does_not_unrank_an_overdue_game(client, ann, bob):
    deal = make_deal()
    theirs = finish(bob, deal)
    abandon(ann, deal)
    make_overdue(deal.games.all())
    assert deal.cards in signed_in(ann).get(f"/games/{theirs.pk}/replay/").text
    expire_games()
    assert listed(client, "levels/classic/1") == [(1, "bob"), (2, "ann")]


def crowd_on(daily, size):
    for number in range(size):
        abandon(make_user(f"p{'x' * number}"), daily)
    make_overdue(daily.games.all())


@pytest.mark.parametrize("size", [1, 12])
def test_a_batch_costs_the_same_queries_at_any_size(daily, size):
    crowd_on(daily, size)
    with CaptureQueriesContext(connection) as queries:
        assert play.expire_batch(Game.objects.all()) == size
    assert sum("SAVEPOINT" not in query["sql"] for query in queries) == 9
    assert_boards_equal_the_recount()


def test_the_task_stores_one_batch_and_asks_for_another(daily, requested_tasks, monkeypatch):
    monkeypatch.setattr(deadlines, "BATCH", 2)
    crowd_on(daily, 3)
    expire_games()
    assert (Game.objects.overdue().count(), requested_tasks) == (1, [(queues.EXPIRE_GAMES,)])
    expire_games()
    assert (Game.objects.overdue().count(), len(requested_tasks)) == (0, 1)


def test_writers_side_by_side_end_each_game_once(transactional_db, daily, monkeypatch):
    monkeypatch.setattr(deadlines, "BATCH", 2)
    crowd_on(daily, 12)
    ended = []

    def note(game, **kwargs):
        ended.append(game.pk)

    game_ended.connect(note)
    at_once(*[lambda: play.expire_overdue(Game.objects.all())] * 4)
    assert sorted(ended) == sorted(daily.games.values_list("pk", flat=True))
    assert set(daily.games.values_list("v", flat=True)) == {41}
    assert_boards_equal_the_recount()


def test_a_web_process_stores_expiries_with_no_worker(stack):
    stack.seed()
    visitor = Visitor(stack.serve("--no-prepare").url).sign_up("ann")
    table = visitor.socket(visitor.start(mode="daily")["game"])
    assert table.receive()["status"] == "playing"
    soon = timedelta(seconds=1)
    stack.postgres.query("UPDATE game_game SET deadline = now() + %s RETURNING id", soon)
    assert table.receive()["status"] == "expired"
    eventually(lambda: visitor.http.get("/api/v1/leaderboards/daily/today").json()["me"])
    table.close()
