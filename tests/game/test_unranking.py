"""A ranked game in progress is never unranked without a word."""

import pytest

from accounts.tokens import bearers
from game import play
from game.models import Game
from tests.support.clients import program, signed_in
from tests.support.factories import PASSWORD, bot_token, finish, make_deal, make_user, start
from tests.support.forms import forms_in
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

COACHED = {"mode": "coached", "number": 1}


def counts(game):
    return play.reload(game).counts


@pytest.fixture
def attempt(ann):
    return start(ann, make_deal())


@pytest.mark.slow
def test_no_route_unranks_unasked(ann):
    world = World()
    attempt, client, refused = start(ann, world.deal), signed_in(ann), set()
    playing = start(make_user("cat"), world.deal)
    for game in (world.game, playing):
        for route, address in world.addresses(game_id=game.pk).items():
            if client.get(address).status_code == 409:
                refused.add(route)
            assert counts(attempt), address
    wanted = {"", "/replay", "/review"}
    assert {f"api/v1/games/<game_id>{end}" for end in wanted} <= refused
    assert "games/<str:game_id>/record/" in refused


@pytest.mark.parametrize("path", ["{ended}/replay", "{ended}/review", "{playing}"])
def test_the_api_refuses_until_told_to_go_on(attempt, bob, path):
    ended, playing = finish(bob, attempt.deal), start(make_user("cat"), attempt.deal)
    address = "/api/v1/games/" + path.format(ended=ended.pk, playing=playing.pk)
    client = signed_in(attempt.player)
    refusal = client.get(address)
    assert (refusal.status_code, refusal.json()["code"]) == (409, "would_unrank")
    assert counts(attempt)
    assert not play.reload(attempt).stock_seen

    by_a_link = client.get(f"{address}?unrank=1", headers={"Sec-Fetch-Site": "cross-site"})
    assert by_a_link.status_code == 409
    assert client.get(f"{address}?unrank=1").status_code in (200, 202)
    assert not counts(attempt)


def test_so_does_a_message_to_anothers_table(attempt, bob):
    address = f"/api/v1/games/{start(bob, attempt.deal).pk}/messages"
    client, sync = signed_in(attempt.player), {"type": "sync"}
    assert client.post(address, sync, "application/json").status_code == 409
    assert client.post(f"{address}?unrank=1", sync, "application/json").json()["type"] == "state"
    assert not counts(attempt)


def test_so_does_its_socket(transactional_db, attempt, bob, open_socket):
    address = f"/ws/games/{start(bob, attempt.deal).pk}/"
    socket = open_socket(address, attempt.player)
    assert socket.receive()["code"] == "would_unrank"
    assert socket.close_code() == 4409
    assert counts(attempt)
    assert open_socket(f"{address}?unrank=1", attempt.player).receive()["type"] == "state"
    assert not counts(attempt)


def test_so_does_a_coached_game_on_the_same_deal_for_a_bot_too():
    token = bot_token("Robbie")
    attempt, client = start(bearers.holder_of(token), make_deal()), program(token)
    assert client.post("/api/v1/games", COACHED, "application/json").status_code == 409
    assert counts(attempt)
    assert Game.objects.count() == 1
    assert client.post("/api/v1/games?unrank=1", COACHED, "application/json").status_code == 200
    assert not counts(attempt)


def test_the_form_for_a_coached_game_asks_first(attempt):
    client = signed_in(attempt.player)
    question = client.post("/games/new/", COACHED)
    assert "Back to my game" in question.text
    assert counts(attempt)
    [form] = [each for each in forms_in(question, "/games/new/") if "mode" in each.fields]
    assert form.send(client).url == Game.objects.get(mode="coached").get_absolute_url()
    assert not counts(attempt)


@pytest.mark.parametrize("looked", [True, False])
def test_a_sign_in_says_what_it_unranked(client, attempt, bob, looked):
    client.get(f"/games/{finish(bob, attempt.deal if looked else make_deal()).pk}/replay/")
    page = client.post("/accounts/login/", {"login": "ann", "password": PASSWORD}, follow=True)
    assert (f"Your game on {attempt.deal} no longer counts" in page.text) == looked
    assert counts(attempt) != looked
