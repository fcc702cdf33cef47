"""Reviews that nobody asked for, what is stored of them, and the progress drawn from them."""

import json

import pytest
from django.utils import timezone

from game import advisor, export, play
from game.models import Game, Review
from game.service import limits
from game.service.compiled import compiled
from game.service.viewer import Viewer
from game.study import habits, progress, reviews
from game.themes import Theme
from leaderboard.profiles.record import counted_games
from solver_tasks import solver
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, make_house_game, play_moves, start
from tests.support.studied_games import blundered_game, released_findings, work_off_reviews

pytestmark = pytest.mark.usefixtures("requested_tasks")


@pytest.fixture(autouse=True)
def _quick_solver(monkeypatch):
    monkeypatch.setattr(solver, "WORK_A_SECOND", 10_000)


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def reviewed(game, **findings):
    findings = released_findings(game) | findings
    return Review.objects.create(game=game, findings=findings, advisor_version="1-0")


def test_a_game_of_some_length_is_queued_as_it_ends(ann, committing, requested_tasks):
    with committing():
        finish(ann, make_deal(), 3)
        make_house_game(make_deal())
        game = finish(ann, make_deal(), 12)
    assert list(Review.objects.values_list("game", "unasked")) == [(game.pk, True)]
    assert (reviews.REVIEW_NEXT,) in requested_tasks


def test_a_game_that_ran_out_of_time_is_not_worth_a_review(ann):
    deal = make_deal()
    game = play_moves(start(ann, deal), deal.solution[:12])
    game.deadline = timezone.now()
    assert not reviews.is_worth_reviewing(game.current())


def test_unasked_reviews_are_limited_for_each_player_and_in_all(ann, bob, committing, monkeypatch):
    monkeypatch.setattr(reviews, "UNASKED", limits.Rate("unasked reviews", 2, "hour"))
    monkeypatch.setattr(reviews, "MOST_WAITING", 3)
    monkeypatch.setattr(reviews, "_at_last_place", compiled(reviews._at_last_place.__wrapped__))
    with committing():
        games = [finish(player, make_deal(), 10) for player in (ann, ann, ann, bob, bob)]
    assert {each.game for each in Review.objects.all()} == {games[0], games[1], games[3]}
    assert not any(map(reviews.was_asked_for, games))


def test_an_unasked_review_waits_behind_all_others_until_it_is_asked_for(ann, committing):
    with committing():
        first, second = (finish(ann, make_deal(), 10) for _ in range(2))
    asked = finish(ann, make_deal(), 2)
    assert reviews.progress(reviews.ask_for(asked))["ahead"] == 0
    assert reviews.take_next() == asked
    reviews.ask_for(second)
    assert [reviews.take_next(), reviews.take_next()] == [second, first]


def test_facts_are_stored_and_sentences_served(ann):
    game, number = blundered_game(ann)
    reviews.ask_for(game)
    work_off_reviews()
    assert " " not in json.dumps(Review.objects.get().findings, separators=",:")
    served = signed_in(ann).get(f"/api/v1/games/{game.pk}/review").json()
    blunder = served["moves"][number - 1]
    assert "locks the piles" in blunder["harm"]
    assert served["habit"] == blunder["theme"]
    assert habits.costly_themes(Game.objects.of(game.owner)) == [
        (served["habit"], -served["skill"])
    ]
    (exported,) = export.reviews(ann)
    assert exported["findings"]["moves"][number - 1]["harm"] == blunder["harm"]


def test_a_review_uses_the_marks_as_they_stood_before_the_move(ann, monkeypatch):
    game, number = blundered_game(ann)
    changes = [(number - 1, 2), (number, 3)]
    game.mark_log = [[made, card, mark] for made, mark in changes for card in range(48)]
    game.save()
    given, real = [], advisor.contrast
    monkeypatch.setattr(advisor, "contrast", lambda *asked: given.append(asked[3]) or real(*asked))
    reviews.ask_for(game)
    work_off_reviews()
    assert {mark for pile in given[0] for mark in pile} == {2}


def test_an_export_holds_no_winning_line_for_a_deal_that_is_at_stake(ann, bob):
    game = finish(bob, make_deal(), 3)
    reviewed(game)
    start(ann, game.deal)
    Game.objects.filter(pk=game.pk).update(player=ann, ranked=False)
    assert [each["findings"]["no_return"] for each in export.reviews(ann)] == [None]


def test_themes_are_averaged_over_the_latest_reviews(ann, bob, monkeypatch):
    monkeypatch.setattr(habits, "RECENT_REVIEWS", 2)
    for themes in ({"holding": 0.9}, {"kings": 0.2, "jobs": 0.1}, {"kings": 0.4}):
        reviewed(finish(ann, make_deal(), 1), themes=themes)
    Review.objects.create(game=finish(ann, make_deal(), 1))
    reviewed(finish(bob, make_deal(), 1), themes={"across": 1})
    costs = [(Theme.KINGS, pytest.approx(0.3)), (Theme.JOBS, 0.05)]
    assert habits.costly_themes(Game.objects.of(Viewer(ann.pk))) == costs
    assert habits.shares(counted_games(ann)) == [(Theme.KINGS, 86), (Theme.JOBS, 14)]
    assert habits.costly_themes(Game.objects.of(Viewer())) == []


def test_form_follows_the_last_few_games_played_from_the_start(ann, monkeypatch):
    monkeypatch.setattr(progress, "GAMES_AVERAGED", 2)
    monkeypatch.setattr(progress, "GAMES_SHOWN", 3)
    games = [finish(ann, make_deal(), moves) for moves in (1, 1, 1, None, None)]
    reviewed(games[1], accuracy=40)
    reviewed(games[2], accuracy=60)
    reviewed(games[3], accuracy=None)
    reviewed(games[4], accuracy=90)
    play_moves(play.start_fork(Viewer(ann.pk), games[0].deal, [], coach=True), ["resign"])
    forms = [form[1:] for form in progress.form_of(counted_games(ann))]
    assert forms == [(1, 40), (2, 50), (2, 75)]


def test_a_profile_shows_progress_in_a_fixed_number_of_queries_and_queues_nothing(
    client, ann, django_assert_num_queries
):
    for accuracy in (50, 70, 90):
        reviewed(finish(ann, make_deal(), 1), accuracy=accuracy, themes={"kings": 0.5})
    finish(ann, make_deal(), 1)
    with django_assert_num_queries(2):
        progress.form_of(counted_games(ann)), habits.shares(counted_games(ann))
    page = client.get(f"/players/{ann.pk}/").text
    assert all(part in page for part in ("<dd>70%</dd>", 'href="/learn/kings/"'))
    assert "Puzzle rating" not in page
    assert Review.objects.count() == 3


def test_either_fork_can_be_coached(client, ann):
    game = finish(ann, make_deal())
    for source in (f"games/{game.pk}", "deals/level/classic/1/solution"):
        for made, coach, mode in ((2, {"coach": 1}, "coached"), (3, {}, "fork")):
            page = client.post(f"/{source}/fork/", {"move": made} | coach).url
            started = Game.objects.get(pk=page.split("/")[2])
            assert (started.mode, started.opening) == (mode, game.moves[:made])
