"""From asking for a review to reading it."""

from datetime import timedelta

import pytest
import time_machine
from django.core.cache import cache
from django.utils import timezone

from config.celery import app
from game import advisor, play
from game.engine import Level
from game.models import Review
from game.service import limits, queues
from game.study import field, reviews
from solver_tasks import tasks
from solver_tasks.review import storing
from tests.support.clients import Visitor
from tests.support.factories import finish, make_deal, play_moves, start
from tests.support.studied_games import released_findings, risky_win
from tests.support.waiting import eventually

MESSAGE = (reviews.REVIEW_NEXT,)


@pytest.fixture
def game(ann, requested_tasks):
    return finish(ann, make_deal(), 4)


def ask(client, game):
    return client.get(f"/api/v1/games/{game.pk}/review")


def deliver(messages):
    while messages:
        app.tasks[messages.pop()[0]]()


def test_a_review_is_waited_for_and_then_served_in_the_contracts_shape(
    client, game, requested_tasks
):
    waiting = ask(client, game)
    assert (waiting.status_code, waiting.json()) == (202, {"status": "waiting", "ahead": 0})
    assert client.get(f"/games/{game.pk}/replay/").status_code == 200
    deliver(requested_tasks)
    review = ask(client, game).json()
    assert [move["move"] for move in review["moves"]] == game.moves
    assert all(0 <= move["chance"] <= move["best_chance"] <= 1 for move in review["moves"])
    assert review["moves"][0]["best"] in game.deal.first_position().legal()
    assert (review["solution"], review["advisor_version"]) == (
        game.deal.solution,
        advisor.version_of(Level.CLASSIC),
    )


def test_opening_a_replay_asks_for_no_review(client, game, requested_tasks):
    client.get(f"/games/{game.pk}/replay/")
    assert (requested_tasks, Review.objects.count()) == ([], 0)


def test_new_reviews_are_limited_but_polls_are_not(client, game, ann, monkeypatch):
    monkeypatch.setattr(limits, "REVIEWS", limits.Rate("new reviews", 1, "hour"))
    other = finish(ann, make_deal(), 4)
    with time_machine.travel(timezone.now(), tick=False):
        assert [ask(client, each).status_code for each in (game, other, game)] == [202, 429, 202]


def test_a_review_is_computed_once(client, game, requested_tasks, monkeypatch):
    ask(client, game)
    deliver(requested_tasks)
    stored = ask(client, game).json()
    monkeypatch.delattr(storing, "review")
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        tasks.review_next()
        reviews.store(game, {"from": "a worker that outlived its lease"}, "other")
        assert ask(client, game).json() == stored
    assert requested_tasks == []


@pytest.mark.parametrize("older", [{"method": 1}, {"advisor_version": "1-0"}])
def test_an_older_review_is_served_as_stored_until_a_new_one_is_ready(
    older, client, game, requested_tasks
):
    made_by = {
        "method": reviews.METHOD,
        "advisor_version": advisor.version_of(Level.CLASSIC),
    } | older
    Review.objects.create(game=game, findings=released_findings(game), **made_by)
    waiting = ask(client, game)
    stored = waiting.json()
    assert (stored["accuracy"], stored["advisor_version"]) == (50, made_by["advisor_version"])
    assert (waiting["Retry-After"], requested_tasks) == ("1", [MESSAGE])
    assert reviews.take_next() == game
    assert ask(client, game).json() == stored

    with time_machine.travel(timezone.now() + reviews.LEASE):
        deliver(requested_tasks)
        renewed = ask(client, game)
    assert renewed.json()["moves"][0]["fate"] == "winnable"
    assert (renewed.has_header("Retry-After"), requested_tasks) == (False, [])


def test_a_first_review_goes_before_any_renewal(client, game, ann):
    Review.objects.create(game=game, findings=released_findings(game), advisor_version="1-0")
    ask(client, game)
    later = finish(ann, make_deal(), 4)
    assert ask(client, later).json()["ahead"] == 0
    assert [reviews.take_next(), reviews.take_next()] == [later, game]


@pytest.mark.slow
def test_following_a_reviews_winning_line_is_not_blamed(client, ann, requested_tasks):
    lost = play_moves(start(ann, make_deal(cards=risky_win()[0])), ["sd", "resign"])
    ask(client, lost)
    deliver(requested_tasks)
    line = ask(client, lost).json()["no_return"]["line"]
    retry = play_moves(play.start_fork(lost.owner, lost.deal, ["sd"]), line)
    ask(client, retry)
    deliver(requested_tasks)
    judged = ask(client, retry).json()["moves"]
    assert {move["verdict"] for move in judged} == {"inherited", "best", "fine"}
    assert any(move["by_solver"] and move["best_chance"] - move["chance"] > 0.05 for move in judged)


def test_polling_does_not_flood_the_queue_and_makes_up_for_lost_messages(
    client, game, requested_tasks
):
    for _ in range(20):
        ask(client, game)
    assert requested_tasks == [MESSAGE] * 2
    requested_tasks.clear()
    cache.clear()
    ask(client, game)
    deliver(requested_tasks)
    assert ask(client, game).status_code == 200


def test_the_review_of_a_worker_that_died_goes_to_another(client, game, requested_tasks):
    ask(client, game)
    requested_tasks.clear()
    assert (reviews.take_next(), reviews.take_next()) == (game, None)
    assert (ask(client, game).json()["status"], requested_tasks) == ("running", [])
    with time_machine.travel(timezone.now() + reviews.LEASE):
        assert ask(client, game).status_code == 202
        deliver(requested_tasks)
        assert ask(client, game).status_code == 200


def test_a_task_reviews_the_oldest_game_and_then_gives_way(client, game, ann, requested_tasks):
    later = finish(ann, make_deal(), 4)
    assert [ask(client, each).json()["ahead"] for each in (game, later)] == [0, 1]
    requested_tasks.clear()
    tasks.review_next()
    assert requested_tasks == [MESSAGE]
    assert [ask(client, each).status_code for each in (game, later)] == [200, 202]


def test_a_review_that_fails_holds_up_no_other(client, game, ann, requested_tasks):
    later = finish(ann, make_deal(), 4)
    ask(client, game)
    ask(client, later)
    requested_tasks.clear()
    game.log = [["a1", 0]]
    game.save()
    with pytest.raises(ValueError, match="empty"):
        tasks.review_next()
    deliver(requested_tasks)
    assert ask(client, later).status_code == 200


def test_reviews_do_not_share_a_queue_with_minting():
    names = (reviews.REVIEW_NEXT, field.FIND_LOSSES, queues.MINT_DAILIES)
    routed = [app.amqp.router.route({}, name)["queue"].name for name in names]
    assert routed == ["reviews", "reviews", "minting"]


@pytest.mark.quick
def test_a_review_asked_for_with_the_worker_down_is_done_once_it_is_up(stack):
    stack.seed()
    visitor = Visitor(stack.serve().url)
    state = visitor.start(mode="practice")
    socket = visitor.socket(state["game"])
    socket.play(socket.receive(), ["sa", "sa", "resign"])
    socket.close()
    address = f"/api/v1/games/{state['game']}/review"
    assert visitor.http.get(address).json()["status"] == "waiting"
    stack.start("worker")
    eventually(lambda: visitor.http.get(address).status_code == 200, 300)
    assert len(visitor.http.get(address).json()["moves"]) == 3
