"""What a review finds. No test pins a chance: those change with the advisor's weights."""

import pytest

from game import advisor
from game.advisor.judging import verdict_of
from game.engine import STOCK_CARDS, Level, Position, Status
from solver_tasks import solver
from solver_tasks.players import HOUSE_PLAYERS
from solver_tasks.review import hindsight, review
from tests.support.studied_games import planted_blunder

BLAMED = {"fine", "mistake", "blunder"}
IN_ORDER = [f"s{foundation}" for foundation in "1234" for _ in range(12)]


def verdicts(findings):
    return [move["verdict"] for move in findings["moves"]]


@pytest.mark.parametrize("seed", range(3))
def test_a_planted_blunder_is_found_and_nothing_else_is_blamed(seed):
    cards, solution, moves, number = planted_blunder(seed)
    start = Position.start(cards)
    findings = review(start, moves, solution)

    late = len(moves) - number
    assert verdicts(findings) == ["best"] * (number - 1) + ["blunder"] + ["too_late"] * late
    assert findings["moments"] == [number]
    blunder, before = findings["moves"][number - 1], start.play_all(moves[: number - 1])
    assert (blunder["best"], blunder["chance"]) == (solution[number - 1], 0)
    assert blunder["reason"] == advisor.advise(before.view()).reason
    assert findings["skill"] == pytest.approx(-blunder["best_chance"], abs=1e-3)
    assert findings["accuracy"] < 90

    point = findings["no_return"]
    assert (point["after"], point["proved"]) == (number - 1, True)
    assert before.play_all(point["line"]).status is Status.WON
    lock = findings["lock"]
    assert lock["after"] == number
    pile = "abcd".index(blunder["move"][1])
    assert [pile, len(before.layout.piles[pile])] in lock["cards"]


@pytest.mark.parametrize("level", Level)
def test_the_advisors_own_game_is_flawless(level):
    cards, solution, _, _ = planted_blunder()
    ended = HOUSE_PLAYERS[-1].play(cards, level)
    findings = review(Position.start(cards, level), ended.moves, solution)
    assert not BLAMED & set(verdicts(findings))
    assert (findings["accuracy"], findings["skill"], findings["moments"]) == (100, 0, [])
    assert (findings["no_return"] is None) == (ended.status is Status.WON)


@pytest.mark.parametrize("seed", range(3))
def test_skill_and_luck_lead_from_the_first_chance_to_the_result(seed):
    cards, solution, _, _ = planted_blunder(seed)
    ended = HOUSE_PLAYERS[0].play(cards, Level.CLASSIC)
    findings = review(Position.start(cards), ended.moves, solution)
    costs = {
        number: move["best_chance"] - move["chance"]
        for number, move in enumerate(findings["moves"], start=1)
        if move["verdict"] != "too_late"
    }
    assert findings["skill"] == pytest.approx(-sum(costs.values()), abs=0.01)
    reached = findings["start_chance"] + findings["skill"] + findings["luck"] + findings["too_late"]
    assert reached == pytest.approx(float(ended.status is Status.WON), abs=1e-3)
    assert set(findings["moments"]) <= set(sorted(costs, key=costs.get)[-3:])


def test_a_slip_after_the_game_was_lost_is_explained_but_is_neither_blamed_nor_luck(monkeypatch):
    cards, solution, moves, number = planted_blunder()
    lost_earlier = hindsight.NoReturn(0, solution, True, lost_after=1)
    monkeypatch.setattr("solver_tasks.review.no_return", lambda *arguments: lost_earlier)
    findings = review(Position.start(cards), moves, solution)
    slip = findings["moves"][number - 1]
    assert (slip["verdict"], findings["skill"], findings["moments"]) == ("too_late", 0, [])
    assert slip["better"]
    assert findings["too_late"] == pytest.approx(-slip["best_chance"], abs=1e-3)


def test_chances_do_not_depend_on_face_down_cards():
    cards, solution, _, _ = planted_blunder()
    moves = ["sa", "sa", "sb", "sa", "sc"]
    first, second = (
        review(Position.start(deal), moves, solution)["moves"]
        for deal in (cards, cards[:6] + cards[:5:-1])
    )
    assert first == second


def test_a_play_that_was_taken_back_costs_nothing():
    start = Position.start(STOCK_CARDS)
    plain = review(start, ["sa", "a1", *IN_ORDER[1:]], IN_ORDER)
    wavering = review(start, ["sa", *["a1", "undo"] * 900, "a1", *IN_ORDER[1:]], IN_ORDER)
    assert set(verdicts(wavering)[1:1801]) == {"undone"}
    assert [wavering[key] for key in ("skill", "luck", "accuracy")] == [
        plain[key] for key in ("skill", "luck", "accuracy")
    ]


def test_resigning_a_good_position_is_a_blunder_with_a_win_still_open():
    cards, solution, _, number = planted_blunder()
    start, moves = Position.start(cards), solution[: number - 1]
    findings = review(start, [*moves, "resign"], solution)
    assert verdicts(findings)[-1] == "blunder"
    assert (findings["no_return"]["after"], findings["lock"]) == (len(moves), None)
    assert start.play_all([*moves, *findings["no_return"]["line"]]).status is Status.WON


def test_a_game_that_expired_untouched_has_no_accuracy():
    findings = review(Position.start(STOCK_CARDS), [], IN_ORDER)
    assert (findings["moves"], findings["accuracy"], findings["luck"]) == ([], None, 0)


def test_a_fork_is_not_blamed_for_what_it_inherited():
    cards, solution, moves, number = planted_blunder()
    findings = review(Position.start(cards), moves, solution, inherited=number)
    assert set(verdicts(findings)) == {"inherited", "too_late"}
    assert (findings["skill"], findings["moments"]) == (0, [])


def test_a_search_that_runs_out_of_time_proves_nothing(monkeypatch):
    cards, solution, moves, number = planted_blunder()
    monkeypatch.setattr(hindsight, "SECONDS_IN_ALL", 0)
    monkeypatch.setattr(hindsight, "GLANCE_SECONDS", -1)
    assert solver.solve(Position.start(cards), -1).result is solver.Outcome.UNKNOWN
    findings = review(Position.start(cards), moves, solution)
    assert findings["no_return"] == {"after": 0, "line": solution, "proved": False}
    assert findings["moments"] == [number]


@pytest.mark.parametrize(
    ("best", "chance", "verdict"),
    [
        (0.9, 0.899, "best"),
        (0.9, 0.87, "fine"),
        (0.9, 0.78, "mistake"),
        (0.9, 0.6, "blunder"),
        (0.15, 0, "blunder"),
        (0.04, 0, "mistake"),
        (0, 0, "too_late"),
    ],
)
def test_the_verdict_follows_the_chance_given_away(best, chance, verdict):
    assert verdict_of(chance, best) == verdict
