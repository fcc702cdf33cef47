"""What a review finds. No test pins a chance: those change with the advisor's weights."""

import pytest

from game import advisor
from game.advisor.judging import chance_at, verdict_of
from game.engine import STOCK_CARDS, Level, Position, Status
from game.engine.lines import standing_steps
from solver_tasks import solver
from solver_tasks.players import HOUSE_PLAYERS, play_advisor
from solver_tasks.review import review
from solver_tasks.review.hindsight import locking_step
from solver_tasks.review.timeline import Timeline
from tests.game.advisor.positions import LEVELS
from tests.support.studied_games import planted_blunder, risky_win
from tests.support.weak_games import weak_game

BLAMED = {"fine", "mistake", "blunder"}
IN_ORDER = [f"s{foundation}" for foundation in "1234" for _ in range(12)]


@pytest.fixture(autouse=True)
def _quick_solver(monkeypatch):
    monkeypatch.setattr(solver, "WORK_A_SECOND", 10_000)


def verdicts(findings):
    return [move["verdict"] for move in findings["moves"]]


@pytest.mark.parametrize("seed", range(2))
def test_a_planted_blunder_is_found_and_nothing_else_is_blamed(seed):
    cards, solution, moves, number = planted_blunder(seed)
    start = Position.start(cards)
    findings = review(start, moves, solution)

    late = len(moves) - number
    assert verdicts(findings) == ["best"] * (number - 1) + ["blunder"] + ["too_late"] * late
    assert findings["moments"] == [number]
    blunder, before = findings["moves"][number - 1], start.play_all(moves[: number - 1])
    assert (blunder["best"], blunder["chance"]) == (solution[number - 1], 0)
    assert (blunder["advice"]["move"], blunder["advice"]["fact"]["flaw"]) == (
        blunder["best"],
        "locks",
    )
    assert findings["skill"] == pytest.approx(-blunder["best_chance"], abs=1e-3)
    assert findings["accuracy"] < 90

    point = findings["no_return"]
    assert (point["after"], point["proved"]) == (number - 1, True)
    assert before.play_all(point["line"]).status is Status.WON
    lock = findings["lock"]
    assert lock["after"] == number
    pile = "abcd".index(blunder["move"][1])
    assert [pile, len(before.layout.piles[pile])] in lock["cards"]


@pytest.mark.parametrize("level", LEVELS)
def test_the_advisors_own_game_is_flawless(level):
    cards, solution, _, _ = planted_blunder()
    ended = play_advisor(cards, level)
    findings = review(Position.start(cards, level), ended.moves, solution)
    assert not BLAMED & set(verdicts(findings))
    assert (findings["accuracy"], findings["skill"]) == (100, 0)
    assert (findings["no_return"] is None) == (ended.status is Status.WON)


@pytest.mark.parametrize("seed", range(2))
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
    losing = findings["no_return"] and findings["no_return"]["lost_after"]
    assert set(findings["moments"]) <= {losing, *sorted(costs, key=costs.get)[-3:]}


def first_weak_game(wanted):
    """The first with a proved point of no return that is as wanted. Any weights will do."""
    for game in map(weak_game, range(300)):
        point = Timeline.of(*game[:3]).point
        if point and point.proved and wanted(game, point):
            return game._replace(inherited=0), point
    raise AssertionError("No such game")


def test_a_lock_made_after_the_stock_had_lost_the_game_is_explained_but_not_blamed():
    def locked_later(game, point):
        lock = locking_step(standing_steps(game.start, game.moves))
        return lock and lock.number > point.lost_after and chance_at(lock.before) > 0

    game, point = first_weak_game(locked_later)
    findings = review(*game)
    losing, locking = (
        findings["moves"][n - 1] for n in (point.lost_after, findings["lock"]["after"])
    )
    assert (losing["fate"], locking["fate"], locking["verdict"]) == ("lost", "locked", "too_late")
    assert locking["advice"]
    assert findings["lock"]["after"] not in findings["moments"]


def test_a_pile_play_that_locks_is_blamed_and_the_game_is_lost_only_with_the_next_card():
    cards, solution, before, play = locking_play()
    moves = [*before.moves, play, "sa", "resign"]
    findings = review(Position.start(cards), moves, solution)
    played, placed, resigned = findings["moves"][-3:]
    assert (played["verdict"], played["fate"]) == ("blunder", "winnable")
    assert (placed["verdict"], placed["best"], placed["fate"]) == ("mistake", "undo", "locked")
    assert findings["moments"] == [len(moves) - 2, len(moves) - 1]
    assert resigned["verdict"] == "too_late"
    assert findings["no_return"]["line"][0] == "undo"


def locking_play():
    """A position of the advisor's own game in which some play from a pile locks the piles."""
    cards, solution, _, _ = planted_blunder()
    for step in standing_steps(Position.start(cards), solution):
        for play in step.before.card_moves() if step.before.turned else ():
            if play[0] != "s" and advisor.find_lock(step.before.play(play).view()):
                return cards, solution, step.before, play
    raise AssertionError("No such position")


@pytest.mark.slow
def test_the_solvers_line_is_not_blamed_if_it_could_be_watched():
    cards, line = risky_win()
    start, moves = Position.start(cards), ["sd", *line]
    assert {"mistake", "blunder"} & set(verdicts(review(start, moves, (), 1)))
    for findings in review(start, moves, moves, 1), review(start, moves, (), 1, [(["sd"], line)]):
        assert not {"mistake", "blunder"} & set(verdicts(findings))
        assert (findings["accuracy"], findings["moments"]) == (100, [])


def test_chances_do_not_depend_on_face_down_cards():
    cards = planted_blunder()[0]
    moves = ["sa", "sa", "sb", "sa", "sc"]
    first, second = (
        review(Position.start(deal), moves, ())["moves"]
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
    assert findings["accuracy"] < 90
    assert (findings["no_return"]["after"], findings["lock"]) == (len(moves), None)
    assert start.play_all([*moves, *findings["no_return"]["line"]]).status is Status.WON


def test_easy_moves_count_for_accuracy_in_a_game_with_few_decisions():
    findings = review(
        Position.start(STOCK_CARDS), [*opening_by_the_advisor(12), "resign"], IN_ORDER
    )
    assert 50 < findings["accuracy"] < 70


def opening_by_the_advisor(moves):
    position = Position.start(STOCK_CARDS)
    for _ in range(moves):
        position = position.play(advisor.advise(position.view()).move)
    return position.moves


def test_a_game_that_expired_untouched_has_no_accuracy():
    findings = review(Position.start(STOCK_CARDS), [], IN_ORDER)
    assert (findings["moves"], findings["accuracy"], findings["luck"]) == ([], None, 0)


def test_a_fork_is_not_blamed_for_what_it_inherited():
    cards, solution, moves, number = planted_blunder()
    findings = review(Position.start(cards), moves, solution, inherited=number)
    assert set(verdicts(findings)) == {"inherited", "too_late"}
    assert (findings["skill"], findings["moments"]) == (0, [])


def test_a_search_that_runs_out_of_work_proves_nothing(monkeypatch):
    cards, _, moves, number = planted_blunder()
    start = Position.start(cards)
    solution = list(solver.solve(start).moves)
    monkeypatch.setattr(solver, "WORK_A_SECOND", 0)
    findings = review(start, moves, solution)
    point = findings["no_return"]
    assert (point["proved"], point["lost_after"]) == (False, number)
    assert {move["fate"] for move in findings["moves"][point["after"] : number - 1]} == {"unknown"}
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
