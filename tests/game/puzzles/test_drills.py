import json
import operator
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from game import advisor
from game.advisor.explaining.candidates import Candidates
from game.advisor.judging import MISTAKE
from game.engine.marks import proves_free
from game.models import Review
from game.puzzles import standing
from game.puzzles.answers import answers_of
from game.puzzles.building import build
from game.puzzles.models import Puzzle
from game.puzzles.rating import NEWCOMER
from game.service.advisors import STUDY
from game.service.viewer import Viewer
from tests.game.advisor.positions import laid_out
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, start
from tests.support.puzzles import make_puzzle, right_move, wrong_move
from tests.support.studied_games import blundered_game, released_findings, work_off_reviews

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

NEXT = "/api/v1/puzzles/next"


def submit(client, drill, move):
    return client.post(f"/api/v1/puzzles/{drill['id']}", {"move": move}, "application/json")


def mistakes(client, game):
    return client.get(f"/api/v1/games/{game.pk}/mistakes")


@pytest.fixture
def blunder(ann):
    """A game whose review, in the released shape, names its planted blunder."""
    game, number = blundered_game(ann)
    findings = released_findings(game) | {"moments": [number, len(game.moves)]}
    Review.objects.create(game=game, findings=findings, advisor_version="old")
    return game


def test_a_reviews_key_position_is_set_again_for_its_player(ann):
    (game, number), client = blundered_game(ann), signed_in(ann)
    assert mistakes(client, game).status_code == 202
    work_off_reviews()
    [drill] = mistakes(client, game).json()["puzzles"]
    assert mistakes(client, game).json()["puzzles"] == [drill]
    assert (drill["played"], drill["rated"]) == (game.moves[number - 1], False)
    assert drill["view"]["moves"][: number - 1] == game.moves[: number - 1]
    assert len(drill["view"]["moves"]) == number - 1 + drill["plays_added"]

    told = submit(client, drill, drill["played"]).json()
    assert not told["right"]
    assert "locks the piles" in told["reason"]
    chances = advisor.rate_moves(Puzzle.objects.get().view)
    fine = [move for move in chances if max(chances.values()) - chances[move] < MISTAKE]
    assert told["accepted"] == fine
    assert all(submit(client, drill, move).json()["right"] for move in fine)


def as_released(puzzle):
    """With the reasons of a release that did not check them."""
    unchecked = {"flaw": "skips_play", "theme": "jobs", "played": "sa", "better": "a1"}
    answers = [each | {"fact": unchecked} for each in puzzle.answers]
    Puzzle.objects.filter(pk=puzzle.pk).update(answers=answers)


def test_a_move_with_no_cause_is_not_set_and_neither_is_its_stored_drill(blunder, ann, monkeypatch):
    client = signed_in(ann)
    assert mistakes(client, blunder).json()["puzzles"]
    as_released(Puzzle.objects.get())
    monkeypatch.setattr(STUDY, "ask", operator.call)
    monkeypatch.setattr(Candidates, "first", lambda *_: None)
    assert mistakes(client, blunder).json()["puzzles"] == []
    Puzzle.objects.all().delete()
    assert mistakes(client, blunder).json()["puzzles"] == []
    assert not Puzzle.objects.exists()


def test_a_puzzle_stored_with_unchecked_reasons_gets_new_ones_when_tried(ann, monkeypatch):
    def busy(*_):
        raise STUDY.busy()

    puzzle, client = make_puzzle(), signed_in(ann)
    as_released(puzzle)
    with monkeypatch.context() as patched:
        patched.setattr(STUDY, "ask", busy)
        assert submit(client, {"id": puzzle.pk}, right_move(puzzle)).json()["right"]
        told = submit(client, {"id": puzzle.pk}, wrong_move(puzzle)).json()
        assert "instead: that keeps" in told["reason"]
    assert submit(client, {"id": puzzle.pk}, wrong_move(puzzle)).json()["worse"]["cards"]
    assert Puzzle.objects.get().answers == puzzle.answers


def test_a_drill_of_an_unmarked_game_names_the_foundations_that_its_marks_show():
    named = 0
    for position, played in [
        (laid_out("A 7 J9T94783 7T6A2K", "J", (3, 4, 3, 1)), "sc"),
        (laid_out("6 857T5 8 TK7A", "K", (1, 2, 3, 6)), "sc"),
        (laid_out("AQ25 AK JJ KTKT", "3", (6, 5, 3, 7)), "sd"),
        (laid_out("38A 7 T99 J", "8", (1, 1, 1, 3)), "sb"),
    ]:
        chances = advisor.rate_moves(position.view())
        accepted = [move for move in chances if max(chances.values()) - chances[move] < MISTAKE]
        blank = tuple((None,) * len(pile) for pile in position.layout.piles)
        drill = build(position.view(), chances, accepted, blank, played)
        for answer in answers_of(drill).values():
            if answer.cause and answer.cause.step:
                ((pile, depth),) = answer.cause.cards
                assert drill.marks[pile][depth:][:1] in ([], [answer.cause.step])
                named += 1
    assert named >= 4


@pytest.mark.parametrize(
    ("own", "kept"),
    [
        (((1, 1), (3, 3), (), ()), {(0, 0), (0, 1)}),
        (((1, None), (None, None), (), ()), {(0, 0)}),
        (((1, 1), (3, 4), (), ()), {(0, 0), (0, 1), (1, 0), (1, 1)}),
    ],
)
def test_a_drill_has_marks_for_chips_and_keeps_its_players_where_they_work(own, kept):
    view = laid_out("Q7 99", "K").view()
    drill = build(view, advisor.rate_moves(view), ["sc", "sd"], own, "sa")
    assert proves_free(view.layout, drill.pile_marks)
    assert all(drill.marks[pile][depth] == own[pile][depth] for pile, depth in kept)


def test_a_drill_and_its_page_are_for_their_owner_alone(blunder, ann, bob):
    [drill] = mistakes(signed_in(ann), blunder).json()["puzzles"]
    for other in (Client(), signed_in(bob)):
        assert submit(other, drill, "sa").status_code == 404
        assert mistakes(other, blunder).status_code == 403
        assert other.get(f"/games/{blunder.pk}/mistakes/").status_code == 403
        assert other.get(NEXT).status_code == 503


def test_a_game_in_progress_has_no_mistakes_to_show(ann):
    game, client = start(ann, make_deal()), signed_in(ann)
    assert mistakes(client, game).json()["code"] == "game_in_progress"
    assert client.get(f"/games/{game.pk}/mistakes/").status_code == 403


def test_a_blunder_comes_back_unrated_until_it_is_put_right(blunder, ann):
    client = signed_in(ann)
    drill = client.get(NEXT).json()
    assert submit(client, drill, drill["played"]).json()["standing"]["change"] is None
    assert client.get(NEXT).status_code == 503
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert client.get(NEXT).json() == drill
        assert submit(client, drill, right_move(Puzzle.objects.get())).json()["right"]
    with time_machine.travel(timezone.now() + timedelta(days=4)):
        assert client.get(NEXT).status_code == 503
    assert standing.of(Viewer(ann.pk)) == (NEWCOMER.rating, True, 0, 0)


def test_drills_take_turns_with_puzzles(blunder, ann):
    second, number = blundered_game(ann, lambda **_: blunder.deal)
    findings = released_findings(second) | {"moments": [number]}
    Review.objects.create(game=second, findings=findings, advisor_version="old")
    for _ in range(3):
        make_puzzle()
    client, rated = signed_in(ann), []
    for _ in range(5):
        served = client.get(NEXT).json()
        submit(client, served, "sa")
        rated.append(served["rated"])
    assert rated == [False, True, True, False, True]


def test_asking_for_puzzles_has_the_latest_game_reviewed(ann):
    game = finish(ann, make_deal(), 5)
    signed_in(ann).get(NEXT)
    assert Review.objects.get().game == game


def test_drills_are_exported_without_answers_and_go_with_their_player(blunder, ann):
    client = signed_in(ann)
    [drill] = mistakes(client, blunder).json()["puzzles"]
    [exported] = json.loads(client.post("/accounts/export/").getvalue())["drills"]
    assert set(exported) == {"puzzle", "game", "move_number", "played", "view"}
    assert exported["view"] == drill["view"]
    ann.delete()
    assert not Puzzle.objects.exists()
