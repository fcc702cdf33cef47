"""Every route that names a game or a deal, for every kind of viewer.

The routes come from the URLconf, so a new one is held to the rules from the start: it must
refuse outsiders, or be listed in SHOWS_NO_CARDS.
"""

import re
from datetime import timedelta
from itertools import cycle, product

import pytest
from django.test import Client
from django.utils import timezone

from config.urls import socket_patterns
from game import play
from game.deals import calendar
from game.models import Deal, Encounter, Game, Review
from game.service.viewer import Viewer
from tests.support.clients import signed_in
from tests.support.factories import (
    PASSWORD,
    finish,
    make_daily,
    make_deal,
    make_house_game,
    make_user,
    start,
)
from tests.support.world import all_routes, filled_in

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

SHOWS_NO_CARDS = {
    "challenges/<str:game_id>/",
    "shared/<str:game_id>/",
    "shared/<str:game_id>/preview.png",
}
OWNER_ONLY = {
    "api/v1/games/<game_id>/mistakes",
    "games/<str:game_id>/mistakes/",
    "games/<str:game_id>/result/",
    "games/<str:game_id>/go-back/",
}
OUTSIDERS = ["guest", "not started", "playing", "staff"]
GUARDED_KINDS = ["daily", "race", "weekly", "tournament"]


ROUTES = [
    route
    for route in all_routes()
    if "game_id>" in route or re.search(r"(^|/)(games|^deals)/.*<", route)
    # It tells an open table why it was turned away, also when its game is gone.
    if not route.endswith("/seat/")
]
CARD_ROUTES = sorted(set(ROUTES) - SHOWS_NO_CARDS - OWNER_ONLY)


def address(route, game):
    deal = game.deal
    return filled_in(route, {"game_id": game.pk, "other_id": game.pk, **vars(deal)})


def request(client, route, game, **options):
    response = client.get(address(route, game), **options)
    if route.endswith("/messages"):
        return client.post(address(route, game), {"type": "sync"}, "application/json")
    if response.status_code == 405:
        return client.post(address(route, game), {"move": 3}, **options)
    return response


def statuses(client, game, routes=CARD_ROUTES):
    return {route: request(client, route, game, follow=True).status_code for route in routes}


def client_of(who, deal):
    if who == "guest":
        return Client()
    user = make_user("viewer", is_staff=who == "staff", is_superuser=who == "staff")
    if who in ("playing", "ended"):
        game = Game.objects.create(
            deal=deal,
            player=user,
            mode=deal.kind.replace("weekly", "tournament"),
            deadline=timezone.now() + timedelta(hours=1),
        )
        if who == "ended":
            play.move(game, 0, "resign")
    return signed_in(user)


def guarded_deal(kind):
    return make_daily() if kind == "daily" else make_deal(kind, public_at=None)


def assert_refused_everywhere(client, game, status, routes=CARD_ROUTES):
    forks = Game.objects.filter(mode="fork").count()
    assert statuses(client, game, routes) == dict.fromkeys(routes, status)
    for route in ROUTES:
        for send in (client.get, client.post):
            body = send(address(route, game), {"move": 3}, follow=True).content
            assert game.deal.cards[:8].encode() not in body, route
    assert Game.objects.filter(mode="fork").count() == forks
    assert not Review.objects.exists()


def pairs_of(viewers, cases):
    """Every pair. The quick run has each viewer and each case."""
    quick = set(zip(viewers, cycle(cases)))
    return [
        pytest.param(*pair, marks=() if pair in quick else pytest.mark.slow)
        for pair in product(viewers, cases)
    ]


def test_the_matrix_finds_the_routes():
    assert {
        "games/<str:game_id>/",
        "api/v1/games/<game_id>/review",
        "deals/<str:kind>/<str:level>/<int:number>/field/",
    } <= set(CARD_ROUTES)


@pytest.mark.parametrize(("who", "kind"), pairs_of(OUTSIDERS, GUARDED_KINDS))
def test_an_open_deal_shows_outsiders_no_card(who, kind):
    game = make_house_game(guarded_deal(kind))
    assert_refused_everywhere(client_of(who, game.deal), game, 403)


@pytest.mark.parametrize(("who", "ended"), pairs_of(OUTSIDERS, [False, True]))
def test_a_fork_of_an_open_daily_is_guarded_like_the_daily(who, ended, ann, daily):
    fork = play.start_fork(Viewer(ann.pk), daily, finish(ann, daily).moves[:20])
    if ended:
        play.move(fork, 0, "resign")
    assert_refused_everywhere(client_of(who, daily), fork, 403)


@pytest.mark.parametrize("kind", GUARDED_KINDS)
def test_an_open_deal_is_shown_to_those_who_have_ended_it(kind):
    game = make_house_game(guarded_deal(kind))
    assert set(statuses(client_of("ended", game.deal), game).values()) == {200, 202}


@pytest.mark.parametrize("who", [*OUTSIDERS, "ended"])
def test_a_closed_daily_is_shown_to_everyone(who):
    game = make_house_game(make_daily(calendar.today() - timedelta(days=2)))
    assert set(statuses(client_of(who, game.deal), game).values()) == {200, 202}


@pytest.mark.parametrize("kind", ["weekly", "tournament"])
def test_a_closed_tournaments_games_are_shown_to_whoever_has_their_links(kind):
    game = make_house_game(make_deal(kind))
    routes = [route for route in CARD_ROUTES if kind == "weekly" or "game_id>" in route]
    assert set(statuses(Client(), game, routes).values()) == {200, 202}


@pytest.mark.parametrize("who", [*OUTSIDERS, "ended"])
def test_a_future_daily_exists_for_no_one(who):
    game = make_house_game(make_daily(calendar.today() + timedelta(days=1)))
    assert_refused_everywhere(client_of(who, game.deal), game, 404, ROUTES)


def test_a_player_cannot_study_their_own_game_in_progress(ann, daily):
    live = {"games/<str:game_id>/", "api/v1/games/<game_id>", "api/v1/games/<game_id>/messages"}
    routes = sorted(set(CARD_ROUTES) - live)
    assert_refused_everywhere(signed_in(ann), start(ann, daily), 403, routes)


@pytest.mark.parametrize("order", [1, -1])
def test_a_game_in_progress_cannot_be_compared(order, ann, bob):
    deal = make_deal()
    first, second = [make_house_game(deal), start(bob, deal)][::order]
    assert signed_in(ann).get(f"/games/{first.pk}/compare/{second.pk}/").status_code == 403
    assert start(ann, deal).ranked


@pytest.mark.parametrize("route", CARD_ROUTES)
def test_whoever_was_shown_a_level_deal_starts_no_ranked_game_on_it(route, ann):
    game = make_house_game(make_deal())
    assert request(signed_in(ann), route, game, follow=True).status_code in (200, 202)
    assert not start(ann, game.deal).ranked


@pytest.mark.parametrize("route", CARD_ROUTES)
def test_a_page_asks_before_it_unranks_and_the_api_refuses(route, ann):
    game = make_house_game(make_deal())
    attempt = start(ann, game.deal)
    response = request(signed_in(ann), route, game, follow=True)
    is_page = not route.startswith("api/")
    assert (b"Look anyway" in response.content) == is_page
    assert response.status_code == 409
    assert play.reload(attempt).ranked
    assert not Game.objects.filter(mode="fork").exists()


def test_what_a_guest_saw_follows_them_into_an_account(client, ann):
    game = make_house_game(make_deal())
    client.get(f"/deals/level/classic/{game.deal.number}/solution/")
    client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert Encounter.objects.filter(player=ann).exists()
    assert not start(ann, game.deal).ranked


@pytest.mark.parametrize("unknown", ["x", "A" * 16, "%00", "é" * 16, "9" * 300])
def test_unknown_ids_are_not_found(unknown, client):
    game = Game(pk=unknown, deal=Deal(kind=unknown, level=unknown, number=10**30))
    assert statuses(client, game, ROUTES) == dict.fromkeys(ROUTES, 404)


@pytest.mark.parametrize("who", [*OUTSIDERS, "ended"])
def test_sockets_follow_the_same_rules(who, site, open_socket):
    routes = [str(each.pattern) for each in socket_patterns if "game_id>" in str(each.pattern)]
    today, closed = make_daily(), make_daily(calendar.today() - timedelta(days=2))
    cookie = client_of(who, today).cookies.get("sessionid")

    def first_message(route, deal):
        path = address(route, make_house_game(deal))
        return open_socket(path, session=cookie.value if cookie else "").receive()

    assert routes == ["ws/games/<str:game_id>/"]
    assert first_message(routes[0], closed)["type"] == "state"
    assert first_message(routes[0], today)["type"] == ("state" if who == "ended" else "error")
