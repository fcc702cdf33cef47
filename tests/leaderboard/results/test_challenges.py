import pytest
from django.test import Client
from django.utils.html import strip_tags

from accounts import changes
from game.models import Game
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, make_user, play_moves, start


def test_opening_a_challenge_shows_the_score_and_leaves_the_attempt_ranked(ann, bob):
    deal = make_deal()
    game = finish(ann, deal)
    page = signed_in(bob).get(f"/challenges/{game.pk}/", follow=True).text
    assert '<bdi translate="no">ann</bdi>' in page
    assert f"<b>{game.score}</b> to beat" in page
    assert start(bob, deal).ranked


def begin(client, deal, mode="practice"):
    begun = client.post("/games/new/", {"mode": mode, "number": deal.number})
    return Game.objects.get(pk=begun.url.split("/")[-2])


def beat(game):
    return play_moves(game, [*game.deal.solution[:40], "resign"])


def words(client, path):
    return " ".join(strip_tags(client.get(path, follow=True).text).split())


def look_at_the_solution(client, deal):
    path = f"/deals/level/classic/{deal.number}/solution/"
    assert "The solver knew" in client.post(path, follow=True).text


@pytest.mark.parametrize("has_account", [True, False])
@pytest.mark.parametrize("sight", ["none", "before", "during", "after", "coached"])
def test_every_verdict_says_if_the_stock_had_been_seen(ann, bob, has_account, sight):
    deal = make_deal()
    challenge, client = finish(ann, deal, 5), signed_in(bob) if has_account else Client()
    client.get(f"/shared/{challenge.pk}/")
    if sight == "before":
        look_at_the_solution(client, deal)
    if sight == "coached":
        play_moves(begin(client, deal, "coached"), ["resign"])
    game = begin(client, deal)
    if sight == "during":
        look_at_the_solution(client, deal)
    beat(game)
    if sight == "after":
        look_at_the_solution(client, deal)

    had_seen = sight not in ("none", "after")
    for path in (f"/games/{game.pk}/result/", f"/challenges/{challenge.pk}/"):
        page = words(client, path)
        assert ("You beat ann" in page, "You had seen the stock." in page) == (True, had_seen)
    inbox = words(signed_in(ann), "/inbox/")
    assert "beat your challenge" in inbox
    assert ("your challenge · after seeing the stock" in inbox) == had_seen
    compared = words(signed_in(ann), f"/games/{challenge.pk}/compare/{game.pk}/")
    assert ("saw the stock" in compared) == had_seen


def test_signing_out_to_answer_again_does_not_hide_an_earlier_attempt(ann, bob):
    deal, guest = make_deal(), Client()
    challenge = finish(ann, deal, 5)
    finish(bob, deal, 1)
    guest.get(f"/shared/{challenge.pk}/")
    beat(begin(guest, deal))
    guest.force_login(bob)
    assert "bob beat your challenge · after seeing the stock" in words(signed_in(ann), "/inbox/")


def test_a_challenge_made_on_a_second_attempt_says_so(ann, bob):
    deal, client = make_deal(), signed_in(bob)
    finish(ann, deal, 1)
    challenge = finish(ann, deal, 50)
    for path in (f"/challenges/{challenge.pk}/", f"/shared/{challenge.pk}/"):
        assert "after seeing the stock" in words(client, path)
    game = beat(begin(client, deal))
    assert "They had seen the stock." in words(client, f"/games/{game.pk}/result/")


def test_one_attempt_answers_every_challenge_opened_on_the_deal(ann, bob):
    deal, cat, guest = make_deal(), make_user("cat"), Client()
    guest.get(f"/challenges/{finish(ann, deal, 5).pk}/", follow=True)
    guest.get(f"/shared/{finish(bob, deal, 50).pk}/")
    guest.get(f"/shared/{finish(cat, deal, 40).pk}/")
    game = beat(begin(guest, deal))
    result = words(guest, f"/games/{game.pk}/result/")
    for friend, verdict in ((ann, "beat"), (bob, "fell short of"), (cat, "matched")):
        assert f"A guest {verdict} your challenge" in words(signed_in(friend), "/inbox/")
        assert f"You {verdict} {friend.username}" in result


def test_a_banned_players_challenge_is_gone(ann, client):
    game = finish(ann, make_deal())
    changes.ban(ann)
    assert client.get(f"/challenges/{game.pk}/").status_code == 404


def test_only_an_ended_game_is_a_challenge(ann, client):
    for game_id in (start(ann, make_deal()).pk, "%00"):
        assert client.get(f"/challenges/{game_id}/").status_code == 404


def test_nobody_is_set_against_a_result_that_turns_out_to_be_their_own(ann, client):
    game = finish(ann, make_deal())
    client.get(f"/shared/{game.pk}/")
    client.force_login(ann)
    for path in (f"/shared/{game.pk}/", f"/games/{game.pk}/result/"):
        assert "You matched" not in words(client, path)
