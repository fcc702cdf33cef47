"""What an open table is told when its moves are no longer taken."""

from django.test import Client

from accounts import changes
from game import play
from game.service.viewer import Viewer
from tests.support.clients import signed_in
from tests.support.factories import make_deal, start


def told(client, game):
    return client.get(f"/games/{game.pk}/seat/").text


def test_each_visitor_is_told_what_is_true_for_them(ann, bob):
    game = start(ann, make_deal())
    assert "Reload the page" in told(signed_in(ann), game)
    assert "another account" in told(signed_in(bob), game)
    assert f"?next={game.get_absolute_url()}" in told(Client(), game)
    guests = play.start_level(Viewer(guest="gone"), game.deal)
    assert "no longer has its cookie" in told(Client(), guests)


def test_only_the_banned_player_hears_of_the_ban(ann):
    game, own = start(ann, make_deal()), signed_in(ann)
    changes.ban(ann)
    assert ["banned" in told(client, game) for client in (own, Client())] == [True, False]
    assert "Your game?" not in own.get(game.get_absolute_url()).text
