import pytest

from game import play
from game.models import Game
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, finish, make_deal, start


def test_no_card_is_dealt_before_an_explicit_start(ann, daily):
    client = signed_in(ann)
    assert [client.get(path).status_code for path in ("/", "/games/new/")] == [200, 405]
    assert not Game.objects.exists()
    assert client.post("/games/new/", {"mode": "daily"}).url == f"/games/{Game.objects.get().pk}/"


def test_a_guest_who_starts_the_daily_is_sent_to_sign_in(client, daily):
    assert client.post("/games/new/", {"mode": "daily"}).url.startswith("/accounts/login/")


def test_a_dry_pool_offers_to_try_the_same_request_again(client, db, requested_tasks):
    response = client.post("/games/new/", {"mode": "practice", "level": "peek", "grade": "2"})
    assert response.status_code == 503
    assert "The first deals of this grade are being dealt" in response.text
    assert 'name="grade" value="2"' in response.text


def test_a_page_asks_before_it_unranks_a_game(ann, bob):
    deal = make_deal()
    path, attempt = f"/games/{finish(bob, deal).pk}/replay/", start(ann, deal)
    client = signed_in(ann)
    assert deal.cards not in client.get(path).text
    assert play.reload(attempt).ranked
    assert deal.cards in client.post(path, follow=True).text
    assert not play.reload(attempt).ranked


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/accounts/login/", {"login": "ann", "password": PASSWORD}),
        ("/accounts/signup/", {"username": "new", "password1": PASSWORD, "password2": PASSWORD}),
    ],
)
def test_a_guest_keeps_their_games_unranked(client, ann, requested_tasks, path, form):
    deal = make_deal()
    table = client.post("/games/new/", {"mode": "practice"}).url
    client.post(path, form)
    game = Game.objects.get()
    assert (game.player.username, game.ranked) == (form.get("login", "new"), False)
    assert "data-mine" in client.get(table).text
    play.move(game, 0, "resign")
    assert not start(game.player, deal).ranked


def test_scouting_as_a_guest_unranks_the_game_on_signing_in(client, ann, bob):
    deal = make_deal()
    attempt = start(ann, deal)
    client.get(f"/games/{finish(bob, deal).pk}/replay/")
    client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert not play.reload(attempt).ranked


def test_pages_are_private_and_under_a_strict_policy(client, daily):
    response = client.get("/")
    assert "no-store" in response["Cache-Control"]
    assert response["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in response["Content-Security-Policy"]
