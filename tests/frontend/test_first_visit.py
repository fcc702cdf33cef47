"""A visitor who keeps no cookie leaves nothing behind. One who does is remembered whole."""

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client

from game.models import Encounter, Game
from game.puzzles.models import Try
from tests.support.factories import PASSWORD, finish, make_deal, start
from tests.support.puzzles import make_puzzle, right_move
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


def rows():
    return {model.__name__: model._base_manager.count() for model in apps.get_models()}


@pytest.mark.parametrize("signup", ["open", pytest.param("invite", marks=pytest.mark.slow)])
def test_a_crawler_stores_nothing(settings, signup):
    world, settings.SIGNUP = World(), signup
    make_puzzle()
    playing = start(world.others[0], make_deal())
    addresses = [*world.addresses().values(), playing.get_absolute_url()]
    # A game is reviewed once, for all who will ever look at it.
    Client().get(f"/api/v1/games/{world.game.pk}/review")
    before = rows()
    for address in addresses:
        Client().get(address)
        assert rows() == before, address


def test_the_very_first_page_counts_as_seen(client, ann, bob):
    deal = make_deal()
    assert deal.cards in client.get(f"/games/{finish(bob, deal).pk}/replay/").text
    assert not Session.objects.exists()
    client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert not client.cookies["visit"].value
    assert not start(ann, deal).ranked


def test_a_guest_with_a_session_is_noted_at_once(client, bob):
    game = finish(bob, make_deal())
    client.get(f"/challenges/{game.pk}/")
    client.get("/")
    client.get(f"/games/{game.pk}/replay/")
    assert Encounter.objects.filter(player=None, deal=game.deal).exists()


def test_two_requests_that_bring_the_cookie_back_are_one_guest(client, bob):
    client.get(f"/games/{finish(bob, make_deal()).pk}/replay/")
    make_deal()
    twin = Client()
    twin.cookies["visit"] = client.cookies["visit"].value
    table = client.post("/games/new/", {"mode": "practice"}).url
    assert twin.get(table).context["mine"]
    assert Game.objects.get(player=None).deal.number == 2


def test_a_made_up_cookie_is_ignored(client):
    client.cookies["visit"] = "made:up:value"
    assert client.get("/how-to-play/").status_code == 200
    assert not Session.objects.exists()


def test_the_first_puzzle_stays_the_same_and_is_rated(client):
    puzzles = {puzzle.pk: puzzle for puzzle in (make_puzzle() for _ in range(5))}
    first = client.get("/api/v1/puzzles/next").json()["id"]
    assert not Try.objects.exists()
    assert client.get("/api/v1/puzzles/next").json()["id"] == first
    answer = {"move": right_move(puzzles[first])}
    verdict = client.post(f"/api/v1/puzzles/{first}", answer, content_type="application/json")
    assert verdict.json()["standing"]["change"] > 0
