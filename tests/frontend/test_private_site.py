"""A private site, walked signed out. A new route fails here unless it is closed or listed."""

import re

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.test import Client
from django.urls import path, resolve

from accounts.invitations.models import Invitation
from accounts.models import User
from accounts.tokens import bearers
from config import urls
from game.models import Deal, Game
from tests.support.clients import program, signed_in
from tests.support.factories import PASSWORD, make_deal
from tests.support.forms import form_on
from tests.support.world import World, all_routes

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

OPEN = {
    "about/",
    "privacy/",
    "robots.txt",
    "language/",
    "sw.js",
    "accounts/login/",
    "accounts/signup/",
    "accounts/inactive/",
    "accounts/^confirm-email/<key>/$",
    "accounts/password/reset/",
    "accounts/password/reset/done/",
    "accounts/^password/reset/key/<uidb36>-<key>/$",
    "accounts/password/reset/key/done/",
    "accounts/oidc/start/",
    "accounts/oidc/callback/",
    "accounts/oidc/signup/",
    "invitations/<slug:token>/",
    "leagues/join/<slug:token>/",
    "reminders/stop/<slug:token>/",
    "games/<str:game_id>/seat/",
    "manifest.webmanifest",
    "favicon.ico",
}

# The site's own routes, and one that a later release might add.
urlpatterns = [
    *urls.urlpatterns,
    path("later/", login_not_required(lambda request: HttpResponse("A name"))),
]


@pytest.fixture
def world(settings):
    made = World()
    for player in User.objects.all():
        User.objects.filter(pk=player.pk).update(username=f"Secret{player.pk}")
    made.league.name = made.tournament.name = "Secret club"
    made.league.save()
    made.tournament.save()
    settings.SIGNUP, settings.PRIVATE = "invite", True
    return made


def every_address(world):
    """The admin's and allauth's too, whose patterns are regular expressions."""
    rest = dict.fromkeys(("object_id", "id", "content_type_id", "user_id"), world.me.pk)
    rest |= {"app_label": "game", "url": "any", "key": "key", "uidb36": "1", "case_id": 1}
    for pattern in all_routes():
        route = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", pattern)
        address = world.address(re.sub(r"[\^$]", "", route), **rest)
        resolve(address)
        yield route, address


def secrets():
    deals = Deal.objects.all()
    games = Game.objects.values_list("pk", flat=True)
    return ["Secret", *games, *(deal.cards for deal in deals), *map(str, deals)]


@pytest.mark.parametrize("visitor", ["stranger", "guest", "invited"])
def test_no_route_shows_a_name_a_score_or_a_game(world, settings, visitor):
    client = Client()
    if visitor == "guest":
        settings.PRIVATE = False
        assert client.post("/games/new/", {"mode": "practice"}).url.startswith("/games/")
        settings.PRIVATE = True
    elif visitor == "invited":
        assert client.get(f"/leagues/join/{world.league.invitation}/").status_code == 200
    hidden, opened, games = secrets(), set(), Game.objects.count()
    for route, address in every_address(world):
        for send in (client.get, client.post):
            response = send(address)
            # An address may be repeated as the way back from signing in.
            asked = [part for part in hidden if part in address]
            assert [part for part in hidden if part in response.text and part not in asked] == []
            if route.startswith("api/"):
                assert (response.status_code, response.json()["code"]) == (401, "sign_in_required")
            elif not response.get("Location", "").startswith("/accounts/login/?next="):
                opened.add(route)
    assert opened <= OPEN
    assert {"accounts/login/", "leagues/join/<slug:token>/"} <= opened
    assert Game.objects.count() == games


def test_the_same_walk_finds_names_on_an_open_site(world, settings):
    settings.PRIVATE = False
    pages = {route: Client().get(address).content for route, address in every_address(world)}
    assert {"daily/<str:day>/", "players/<int:player_id>/"} <= {
        route for route, page in pages.items() if b"Secret" in page
    }


def test_every_socket_is_refused(world, open_socket):
    for route in urls.SOCKETS:
        address = world.address(route, rest="other")
        socket = open_socket(address)
        assert socket.receive()["code"] == "sign_in_required", route
        assert socket.close_code() == 4401
    table = f"/ws/games/{world.game.pk}/"
    assert open_socket(table, world.me).receive()["type"] == "state"
    assert open_socket(table, token=bearers.issue(world.me, "x")).receive()["type"] == "state"


def test_a_route_added_later_is_closed(client, settings):
    settings.ROOT_URLCONF = __name__
    assert client.get("/later/").text == "A name"
    settings.PRIVATE = True
    assert client.get("/later/").url == "/accounts/login/?next=/later/"


def test_players_and_their_programs_get_in(world):
    board = "/api/v1/leaderboards/all"
    assert "Secret" in signed_in(world.me).get("/boards/all/").text
    assert "Secret" in program(bearers.issue(world.me, "Reader")).get(board).text
    assert program("calc_wrong").get(board).json()["code"] == "bad_token"
    assert program(bearers.issue(world.me, "Pages")).get("/boards/all/").status_code == 302


def test_the_health_routes_stay_open(client, settings):
    settings.PRIVATE = True
    assert [client.get(each).status_code for each in ("/livez", "/readyz")] == [200, 200]


def test_a_link_leads_through_signing_in_to_its_page(client, ann, settings):
    settings.PRIVATE, page = True, make_deal().get_absolute_url()
    entrance = client.get(page).url
    assert "site-nav" not in client.get(entrance).text
    form = form_on(client, entrance)
    assert form.send(client, login="ann", password=PASSWORD).url == page


def test_an_invitation_and_a_reset_link_work(client, ann, settings):
    settings.SIGNUP, settings.PRIVATE = "invite", True
    link = f"/invitations/{Invitation.objects.create(made_by=moderator(ann)).token}/"
    typed = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    form_on(client, link, "/accounts/signup/").send(client, **typed)
    assert client.get("/boards/all/").status_code == 200

    key = f"{user_pk_to_url_str(ann)}-{default_token_generator.make_token(ann)}"
    page = Client().get(f"/accounts/password/reset/key/{key}/", follow=True)
    assert 'name="password1"' in page.text


def moderator(player):
    player.is_staff = True
    player.save()
    return player
