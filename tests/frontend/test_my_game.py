"""Every page means the same game by a player's game of a deal."""

import pytest
from django.test import Client

from game import modes, play
from game.models import Game
from game.play.results import take_off
from game.service.viewer import Viewer
from leaderboard.models import Follow
from tests.support.accounts import Tab
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, play_moves, start
from tests.support.results import daily_of, days_ago, line_to, result, result_on

pytestmark = pytest.mark.usefixtures("requested_tasks")


def link(game, label):
    return f'href="{game.get_absolute_url()}">{label}'


def test_your_result_is_the_ranked_attempt_beside_any_retry(ann):
    deal = make_deal()
    attempt, _, begun = finish(ann, deal, 0), finish(ann, deal), start(ann, deal)
    page = signed_in(ann).get(deal.get_absolute_url()).text
    assert link(attempt, "See your result") in page
    assert link(begun, "Continue your game") in page


def test_a_dailys_result_stands_beside_a_better_archive_game(ann):
    attempt = result_on(days_ago(3), ann, cards=1)
    play_moves(play.start(Viewer(ann.pk), attempt.deal, modes.ARCHIVE), attempt.deal.solution)
    page = signed_in(ann).get(attempt.deal.get_absolute_url()).text
    assert link(attempt, "See your result") in page


def test_without_an_attempt_the_best_ended_game_stands(ann):
    day = days_ago(3)
    deal, client = daily_of(day), signed_in(ann)
    _, best, _, begun = (
        play_moves(play.start(Viewer(ann.pk), deal, modes.ARCHIVE), line_to(deal, cards) + end)
        for cards, end in [(2, ["resign"]), (9, ["resign"]), (1, ["resign"]), (10, [])]
    )
    calendar = client.get(f"/archive/{day.year}/{day.month}/").text
    assert f"<small>{best.score}<" in calendar
    assert "begun" not in calendar
    page = client.get(deal.get_absolute_url()).text
    assert link(best, "See your result") in page
    assert link(begun, "Continue your game") in page


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_retry_does_not_change_a_challenges_verdict(ann, bob, is_guest):
    deal, client = make_deal(), Client() if is_guest else signed_in(bob)
    challenge = f"/challenges/{finish(ann, deal, 40).pk}/"
    client.get(challenge)
    for line in (["resign"], deal.solution):
        client.post("/games/new/", {"mode": "practice", "number": deal.number})
        game = play_moves(Game.objects.playing().get(), line)
        for page in (challenge, f"/games/{game.pk}/result/"):
            assert "You fell short of" in client.get(page, follow=True).text


def test_a_result_that_was_taken_off_shows_as_played_without_its_score(daily, ann, bob):
    Follow.objects.create(follower=bob, followed=ann)
    take_off(finish(ann, daily))
    page = signed_in(bob).get("/together/").text
    assert "<b>Played</b>" in page
    assert "Not yet today" not in page


def test_a_filtered_board_says_how_many_it_leaves_out(client, daily, ann, bob):
    result(ann, daily, 5)
    result(bob, daily, 5, hint=True)
    assert ">1 of 2 players<" in client.get("/daily/today/?hints=none").text
    assert ">2 players<" in client.get("/daily/today/").text


def test_new_game_keeps_to_the_grade_of_the_last(ann):
    for grade in (1, 4, 4):
        make_deal(grade=grade)
    table = finish(ann, make_deal(grade=4), 0).get_absolute_url()
    for page in (table, f"{table}result/"):
        assert Tab(page, ann).press("New game").response.context["deal"].grade == 4
