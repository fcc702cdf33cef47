from datetime import timedelta

import pytest
from django.test import Client

from game.deals import calendar
from game.models import Game
from tests.support.clients import signed_in
from tests.support.factories import (
    finish,
    make_daily,
    make_deal,
    make_house_game,
    make_user,
    play_moves,
    start,
)


def post(client, **wanted):
    return client.post("/api/v1/games", wanted, "application/json")


def test_starting_the_daily_again_returns_the_same_attempt(ann, daily):
    client = signed_in(ann)
    first = post(client, mode="daily").json()
    play_moves(Game.objects.get(), ["resign"])
    again = post(client, mode="daily").json()
    assert (first["status"], again["status"], again["game"]) == (
        "playing",
        "resigned",
        first["game"],
    )


def test_the_daily_needs_an_account(client, daily):
    response = post(client, mode="daily")
    assert (response.status_code, response.json()["code"]) == (403, "sign_in_required")


def test_a_guest_plays_a_level_deal_unranked(client, db, requested_tasks):
    deal = make_deal(level="peek")
    state = post(client, mode="practice", level="peek").json()
    assert (state["view"]["next"], state["ranked"]) == (deal.cards[1], False)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{", 400, "not JSON"),
        ("[]", 400, "a JSON object"),
        ({"mode": "weekly"}, 400, "mode"),
        ({"mode": "practice", "level": "master"}, 400, "level"),
        ({"mode": "practice", "grade": 6}, 400, "grade"),
        ({"mode": "practice", "number": 10**30}, 404, "no deal"),
        ({"mode": "archive"}, 400, "date"),
        ({"mode": "archive", "date": "2001-01-01"}, 404, "no daily"),
        ({"mode": "practice"}, 503, "are being dealt"),
        ({"mode": "daily"}, 503, "being prepared"),
    ],
)
def test_a_bad_start_names_its_cause(ann, requested_tasks, body, status, cause):
    response = signed_in(ann).post("/api/v1/games", body, "application/json")
    assert (response.status_code, set(response.json())) == (status, {"code", "message"})
    assert cause in response.json()["message"]
    assert not Game.objects.exists()


def test_a_start_needs_the_csrf_token(db):
    response = post(Client(enforce_csrf_checks=True), mode="practice")
    assert (response.status_code, response.json()["code"]) == (403, "csrf")


@pytest.mark.parametrize(
    ("path", "status"),
    [("games/nothing", 404), ("games/%00/replay", 404), ("nothing", 404), ("games", 405)],
)
def test_errors_under_the_api_are_json(client, db, path, status):
    response = client.get(f"/api/v1/{path}")
    assert (response.status_code, set(response.json())) == (status, {"code", "message"})


def test_a_replay_holds_the_deal_and_every_move(ann, bob, daily):
    game = finish(ann, daily)
    finish(bob, daily, 0)
    replay = signed_in(bob).get(f"/api/v1/games/{game.pk}/replay").json()
    expected = {"player": "ann", "deal": daily.cards, "moves": daily.solution, "status": "won"}
    assert replay | expected | {"score": game.score} == replay


def test_ones_own_unfinished_game_has_no_replay(ann):
    game = start(ann, make_deal())
    assert signed_in(ann).get(f"/api/v1/games/{game.pk}/replay").status_code == 403


def test_tomorrows_daily_exists_for_no_one(db):
    day = calendar.today() + timedelta(days=1)
    game = make_house_game(make_daily(day))
    client = signed_in(make_user("keeper", is_staff=True, is_superuser=True))
    paths = [f"/api/v1/games/{game.pk}", f"/games/{game.pk}/replay/", f"/daily/{day}/"]
    paths += [f"/api/v1/leaderboards/daily/{day}"]
    assert [client.get(path).status_code for path in paths] == [404] * 4
    assert post(client, mode="archive", date=str(day)).status_code == 404


def test_health_waits_for_the_daily_and_a_deal_of_each_first_level(client, db, requested_tasks):
    for make in (make_daily, make_deal, lambda: make_deal(level="peek")):
        assert client.get("/healthz").status_code == 503
        make()
    assert client.get("/healthz").status_code == 200
