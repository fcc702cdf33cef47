import json
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from config.tasks import purge
from game.models import Review
from game.puzzles import choosing, standing
from game.puzzles.models import Puzzle, Puzzler, Try
from game.puzzles.rating import NEWCOMER, Rating, after_contest
from game.service import queues
from game.service.viewer import Viewer
from game.themes import Theme
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, finish, make_deal
from tests.support.puzzles import make_puzzle, right_move, wrong_move
from tests.support.threads import at_once

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

NEXT = "/api/v1/puzzles/next"


def submit(client, puzzle, move):
    return client.post(f"/api/v1/puzzles/{puzzle.pk}", {"move": move}, "application/json")


def take(client, choose=right_move):
    puzzle = Puzzle.objects.get(pk=client.get(NEXT).json()["id"])
    return submit(client, puzzle, choose(puzzle)).json()


def rating_of(puzzle):
    return Puzzle.objects.get(pk=puzzle.pk).rating


def test_an_empty_pool_says_so_and_asks_for_more(client, requested_tasks):
    response = client.get(NEXT)
    assert (response.status_code, response.json()["code"]) == (503, "pool_empty")
    assert (queues.FIND_PUZZLES,) in requested_tasks


def test_a_puzzle_is_served_without_its_answer_until_it_is_tried(client):
    for _ in range(3):
        make_puzzle()
    served = client.get(NEXT).json()
    assert set(served) == {
        "id",
        "rating",
        "view",
        "marks",
        "change_marks",
        "rated",
        "played",
        "plays_added",
    }
    assert [client.get(NEXT).json() for _ in range(5)] == [served] * 5
    take(client)
    assert client.get(NEXT).json()["id"] != served["id"]


@pytest.mark.parametrize(("choose", "sign"), [(right_move, 1), (wrong_move, -1)])
def test_a_signed_in_first_try_moves_both_ratings_once(ann, choose, sign):
    puzzle, client = make_puzzle(), signed_in(ann)
    told = take(client, choose)
    assert told["right"] == (choose(puzzle) in told["accepted"]) == (sign > 0)
    assert told["standing"]["change"] * sign > 0
    assert (rating_of(puzzle) - 1000) * sign < 0
    settled = rating_of(puzzle), standing.of(Viewer(ann.pk))
    assert submit(client, puzzle, choose(puzzle)).json() == told
    for move in puzzle.view.card_moves:
        assert submit(client, puzzle, move).status_code == 200
    assert (rating_of(puzzle), standing.of(Viewer(ann.pk))) == settled


def test_a_try_sent_twice_at_once_counts_once(transactional_db, ann):
    puzzle, clients = make_puzzle(), [signed_in(ann), signed_in(ann)]
    clients[0].get(NEXT)
    at_once(*(lambda each=each: submit(each, puzzle, right_move(puzzle)) for each in clients))
    assert Puzzler.objects.get().rated_tries == 1


def test_a_guest_has_a_rating_but_moves_no_puzzles(client):
    puzzle = make_puzzle()
    assert take(client)["standing"]["rating"] > NEWCOMER.rating
    assert rating_of(puzzle) == 1000


def test_a_puzzle_that_was_not_served_rates_nothing_then_or_later(ann):
    puzzle, client = make_puzzle(), signed_in(ann)
    assert submit(client, puzzle, right_move(puzzle)).json()["standing"]["change"] is None
    assert client.get(NEXT).status_code == 503
    assert (rating_of(puzzle), standing.of(Viewer(ann.pk)).rating) == (1000, NEWCOMER.rating)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        *[(move, "illegal_move") for move in ("ab", "1a", "ss", "undo", "resign")],
        *[(move, "bad_move") for move in ("", "s5", "\0")],
        (None, "bad_request"),
    ],
)
def test_a_move_that_cannot_be_made_is_an_error_and_no_try(client, move, code):
    puzzle = make_puzzle()
    client.get(NEXT)
    response = submit(client, puzzle, move)
    assert (response.status_code, response.json()["code"]) == (400, code)
    assert take(client)["standing"]["change"] > 0


@pytest.mark.parametrize("name", ["7", "a" * 16, "%00"])
def test_an_unknown_puzzle_is_not_found(client, name):
    response = submit(client, Puzzle(pk=name), "sa")
    assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_the_next_puzzle_follows_the_players_rating(ann):
    for rating in range(500, 2000, 50):
        make_puzzle(rating=rating)
    Puzzler.objects.create(player=ann, rating=1700)
    assert abs(signed_in(ann).get(NEXT).json()["rating"] - 1625) <= 125
    assert abs(Client().get(NEXT).json()["rating"] - 925) <= 125


@pytest.mark.parametrize("source", ["puzzle", "review"])
def test_weak_themes_come_up_more_often(ann, monkeypatch, source):
    monkeypatch.setattr(choosing, "WEAK_THEME_SHARE", 1)
    client = signed_in(ann)
    if source == "puzzle":
        failed = make_puzzle(theme="holding")
        submit(client, failed, wrong_move(failed))
    else:
        findings = {"themes": {"holding": 0.4}, "moments": [], "moves": []}
        game = finish(ann, make_deal(), 3)
        Review.objects.create(game=game, findings=findings, advisor_version="any")
    for _ in range(6):
        make_puzzle(theme="kings", rating=925)
    weak = make_puzzle(theme="holding", rating=1050)
    assert client.get(NEXT).json()["id"] == weak.pk


def test_a_theme_can_be_asked_for(client):
    make_puzzle(theme="reverse")
    client.get(NEXT)
    wanted = make_puzzle(theme="kings", rating=2000)
    assert client.get(NEXT, {"theme": Theme.KINGS}).json()["id"] == wanted.pk
    assert client.get(NEXT, {"theme": Theme.HOLDING}).json()["code"] == "pool_empty"
    assert client.get(NEXT, {"theme": "luck"}).status_code == 400
    assert client.get("/puzzles/", {"theme": "luck"}).status_code == 404


def test_a_rating_settles_where_half_is_solved():
    player = NEWCOMER
    for number in range(60):
        player, _ = after_contest(player, Rating(1500, 80), solved=number % 2 == 0)
    assert abs(player.rating - 1500) < 75
    assert player.deviation < NEWCOMER.deviation / 2


def test_a_guest_keeps_rating_and_history_on_signing_up(client):
    for _ in range(2):
        make_puzzle()
    rating = take(client)["standing"]["rating"]
    waiting = client.get(NEXT).json()
    client.post(
        "/accounts/signup/", {"username": "cy", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert standing.of(Puzzler.objects.get(player__username="cy").owner) == (rating, True, 1, 1)
    assert client.get(NEXT).json() == waiting
    assert not Try.objects.filter(player=None).exists()


def test_an_answer_seen_as_a_guest_earns_an_account_nothing(client, ann):
    make_puzzle()
    own = signed_in(ann)
    rating = take(own)["standing"]["rating"]
    scouted = make_puzzle()
    own.get(NEXT)
    for puzzle in Puzzle.objects.all():
        submit(client, puzzle, wrong_move(puzzle))
    client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    told = submit(own, scouted, right_move(scouted)).json()["standing"]
    assert (told["rating"], told["solved"], rating_of(scouted)) == (rating, 1, 1000)


def test_export_deletion_and_the_purge_cover_puzzles(ann, client):
    puzzle, own = make_puzzle(), signed_in(ann)
    with time_machine.travel(timezone.now() - timedelta(days=40)):
        take(Client())
        take(own)
    take(client)
    purge()
    assert (Try.objects.count(), Puzzler.objects.count()) == (2, 2)

    data = json.loads(own.post("/accounts/export/").getvalue())
    assert data["puzzle_rating"]["solved"] == 1
    [tried] = data["puzzle_tries"]
    assert (tried["puzzle"], tried["move"]) == (puzzle.pk, right_move(puzzle))
    own.post("/accounts/delete/", {"password": PASSWORD})
    assert (Try.objects.count(), Puzzler.objects.count(), Puzzle.objects.count()) == (1, 1, 1)
