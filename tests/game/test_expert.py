"""Expert has all that the other levels have, and reaches nobody who did not ask for it."""

import io
import json

import pytest
from django.core.management import call_command

from game.engine import RESIGN, Level, Status
from game.models import Deal, Game, Review
from game.puzzles.models import Puzzle
from game.service import queues
from solver_tasks import minting, players
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, play_moves, start
from tests.support.puzzles import make_puzzle, right_move
from tests.support.races import game_of, running_race
from tests.support.studied_games import planted_blunder, work_off_reviews

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

NEXT = "/api/v1/puzzles/next"
NO_PILE_D = "There is no pile D: this level has A to C."


@pytest.fixture
def client(ann):
    return signed_in(ann)


@pytest.fixture
def deal(db):
    return make_deal(level="expert")


@pytest.fixture
def blunder(ann):
    """A game that one move locked, and that move's number."""
    cards, solution, moves, number = planted_blunder(level=Level.EXPERT)
    deal = make_deal(level="expert", cards=cards, solution=solution)
    return play_moves(start(ann, deal), moves), number


def post(client, route, **body):
    return client.post(f"/api/v1/{route}", body, "application/json")


def new_game(client, mode="practice"):
    return post(client, "games", mode=mode, level="expert").json()


def send(client, game_id, **message):
    return post(client, f"games/{game_id}/messages", **message).json()


@pytest.mark.slow
def test_the_first_deals_are_asked_of_the_worker_and_are_won_with_three_piles(
    client, requested_tasks, monkeypatch
):
    monkeypatch.setattr(players.grading, "GAMES", 10)
    waiting = new_game(client)
    assert waiting["code"] == "pool_empty"
    assert waiting["message"].startswith("The first Expert deals are being dealt")
    assert requested_tasks == [(queues.MINT_LEVEL_DEALS, "expert", "")]
    minting.mint_level_deals(Level.EXPERT, 1)
    deal = Deal.objects.get()
    assert deal.first_position().play_all(deal.solution).status is Status.WON
    assert deal.par >= 760
    assert new_game(client)["view"]["piles"] == ["", "", ""]


def test_pile_d_is_refused_and_marks_have_three_rows(client, deal):
    game = new_game(client)["game"]
    state = send(client, game, type="move", v=0, move="sd", mark=1)
    assert (state["v"], state["refused"]["reason"]) == (0, NO_PILE_D)
    assert "sd" not in state["legal"]
    assert send(client, game, type="move", v=0, move="sc", mark=2)["marks"] == [[], [], [2]]
    assert send(client, game, type="mark", v=1, card=[2, 0], mark=3)["marks"] == [[], [], [3]]
    assert send(client, game, type="marks", v=1, marks=[[], [], [4]])["marks"] == [[], [], [4]]
    assert send(client, game, type="marks", v=1, marks=[[], [], [1], []])["type"] == "error"
    assert send(client, game, type="mark", v=1, card=[3, 0], mark=1)["type"] == "error"


def test_the_coach_rates_every_move_and_its_plan_can_be_taken_over(client, deal):
    game = new_game(client, "coached")["game"]
    state = send(client, game, type="move", v=0, move="sa")
    hint = send(client, game, type="hint", v=1)
    assert {each["move"] for each in hint["options"]} == set(state["legal"]) - {RESIGN}
    assert send(client, game, type="marks", v=1, marks=hint["marks"])["marks"] == hint["marks"]


def test_a_win_is_on_its_board_in_the_profile_and_in_a_record(client, ann, deal, tmp_path):
    game = finish(ann, deal)
    [entry] = client.get("/api/v1/leaderboards/levels/expert/1").json()["entries"]
    assert entry["score"] == game.score
    assert list(client.get(f"/players/{ann.pk}/").context["rates"].by_series) == ["Expert"]
    replay = client.get(f"/api/v1/games/{game.pk}/replay").json()
    assert (replay["level"], replay["piles"]) == ("expert", 3)

    path, output = tmp_path / "record.txt", io.StringIO()
    path.write_bytes(client.get(f"/games/{game.pk}/record/").content)
    call_command("check_record", str(path), stdout=output)
    assert json.loads(output.getvalue())["score"] == game.score


def test_a_race_is_run_on_three_piles(ann, bob):
    game = game_of(ann, running_race(ann, bob, level="expert"))
    assert game.position.layout.piles == ("", "", "")
    assert play_moves(game, game.deal.solution).status == Status.WON


def test_a_review_finds_the_lock_and_stays_current(client, blunder):
    game, number = blunder
    client.get(f"/api/v1/games/{game.pk}/review")
    work_off_reviews()
    review = client.get(f"/api/v1/games/{game.pk}/review").json()
    assert review["lock"]["after"] == number
    assert review["moves"][number - 1]["verdict"] == "blunder"
    assert "pile D" not in json.dumps(review)
    assert not Review.objects.get().renewing


def test_going_back_forks_the_game_on_three_piles(client, blunder):
    game, number = blunder
    client.post(f"/games/{game.pk}/go-back/")
    fork = Game.objects.exclude(pk=game.pk).get()
    assert len(fork.opening) < number
    assert len(fork.marks) == 3


def test_puzzles_have_three_piles_only_on_request(client):
    expert = make_puzzle(expert=True)
    assert client.get(NEXT).status_code == 503
    assert client.get(NEXT, {"level": "expert"}).json()["id"] == expert.pk
    # Not even while that one waits for its answer.
    assert client.get(NEXT).status_code == 503
    classic = make_puzzle()
    assert client.get(NEXT).json()["id"] == classic.pk
    assert client.get(NEXT, {"level": "peek"}).json()["id"] == classic.pk
    assert post(client, f"puzzles/{expert.pk}", move="sd").json()["message"] == NO_PILE_D
    assert post(client, f"puzzles/{expert.pk}", move=right_move(expert)).json()["right"]
    assert client.get(NEXT, {"level": "hard"}).status_code == 400
    assert client.get("/puzzles/?level=hard").status_code == 404


def test_an_expert_blunder_comes_back_only_among_expert_puzzles(client, blunder):
    assert client.get(NEXT, {"level": "expert"}).status_code == 503
    work_off_reviews()
    assert client.get(NEXT).status_code == 503
    drill = client.get(NEXT, {"level": "expert"}).json()
    assert (drill["rated"], len(drill["marks"]), Puzzle.objects.get().piles) == (False, 3, 3)


def test_only_a_winner_is_led_to_expert(client, ann, deal):
    def leads():
        offered = client.get("/levels/").context["ladder"].next.level
        return offered, "level=expert" in client.get("/learn/").text

    finish(ann, deal, 3)
    assert leads() == ("classic", False)
    finish(ann, deal)
    assert leads() == ("expert", True)
