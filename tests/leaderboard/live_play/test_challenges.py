import pytest
from django.test import Client

from game.models import Game
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, play_moves, start


def test_the_end_screen_leads_to_a_link_to_send(ann):
    game, client = finish(ann, make_deal()), signed_in(ann)
    assert f"/challenges/{game.pk}/" in client.get(f"/games/{game.pk}/result/").text
    page = client.get(f"/challenges/{game.pk}/", follow=True).text
    assert f"I scored {game.score} on" in page
    assert f"http://testserver/challenges/{game.pk}/" in page


def test_opening_a_challenge_shows_the_score_and_leaves_the_attempt_ranked(ann, bob):
    deal = make_deal()
    game = finish(ann, deal)
    page = signed_in(bob).get(f"/challenges/{game.pk}/", follow=True).text
    assert '<bdi translate="no">ann</bdi> challenges you' in page
    assert f"<b>{game.score}</b> to beat" in page
    assert start(bob, deal).ranked


@pytest.mark.parametrize(
    ("theirs", "mine", "verdict"),
    [(0, 40, "You beat"), (40, 40, "You matched"), (40, 0, "You fell short of")],
)
def test_a_guests_end_screen_says_how_the_challenge_went(ann, theirs, mine, verdict):
    deal, guest = make_deal(), Client()
    guest.get(f"/challenges/{finish(ann, deal, theirs).pk}/")
    guest.post("/games/new/", {"mode": "practice", "number": deal.number})
    game = play_moves(Game.objects.get(player=None), [*deal.solution[:mine], "resign"])
    assert f'{verdict} <bdi translate="no">ann</bdi>' in guest.get(f"/games/{game.pk}/result/").text


def test_only_an_ended_game_on_that_level_deal_is_a_challenge(ann, daily):
    deal, guest = make_deal(), Client()
    unfit = [start(ann, deal).pk, finish(ann, daily).pk, "%00"]
    for game_id in unfit:
        assert guest.get(f"/challenges/{game_id}/").status_code == 404
    for game_id in [*unfit, finish(ann, make_deal()).pk]:
        page = guest.get(f"{deal.get_absolute_url()}?challenge={game_id}")
        assert page.status_code == 200
        assert "to beat" not in page.text
