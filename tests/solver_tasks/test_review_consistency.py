"""A review tells one story: its verdicts, chart, point of no return and lock agree."""

import itertools
import json
import re
import time
from collections import Counter

import pytest

from game import advisor
from game.api.schemas import Review
from game.engine import RESIGN, STOCK, UNDO, Level, Status
from game.study.commentary import Commentary
from game.study.findings import with_words
from solver_tasks import solver
from solver_tasks.review import hindsight, review
from tests.support.weak_games import weak_game

FATES = ["winnable", "unknown", "lost", "locked"]
UNRATED = ("undone", "inherited")
ERRORS = ("mistake", "blunder")


@pytest.fixture(autouse=True)
def _quick_solver(monkeypatch):
    """Far less work is quicker, and leaves more unproved."""
    monkeypatch.setattr(solver, "WORK_A_SECOND", 10_000)


def check_story(game):
    """Review a game and check every claim against the others. Returns the kinds of case met."""
    findings = with_words(json.loads(json.dumps(review(*game))))
    commentary = Commentary(findings).to_json()
    Review(**findings, commentary=commentary, solution=game.solution, advisor_version="any")
    assert bool(commentary["story"]) == bool(findings["no_return"])
    positions = list(itertools.accumulate(game.moves, type(game.start).play, initial=game.start))
    check_proofs(findings, positions)
    check_verdicts(findings, positions)
    check_totals(findings)
    check_figures(findings, positions)
    return set(cases_in(findings))


def check_proofs(findings, positions):
    point, lock, moves = findings["no_return"], findings["lock"], findings["moves"]
    fates = ["winnable", *(move["fate"] for move in moves)]
    assert fates == sorted(fates, key=FATES.index)
    if positions[-1].status is Status.WON:
        assert (point, lock, fates[-1]) == (None, None, "winnable")
        return

    assert positions[point["after"]].play_all(point["line"]).status is Status.WON
    resigned_next = [move["move"] for move in moves[point["after"] :]] == [RESIGN]
    assert fates.count("winnable") == point["after"] + 1 + resigned_next
    lost = [made for made, fate in enumerate(fates) if fate in ("lost", "locked")]
    assert point["lost_after"] == min(lost, default=None)
    assert point["proved"] == (point["lost_after"] == point["after"] + 1)
    if lost:
        assert moves[lost[0] - 1]["move"][0] == STOCK
        assert solver.solve(positions[lost[0]], work=2000).result is not solver.Outcome.WON
    assert (lock and lock["after"]) == (fates.index("locked") if "locked" in fates else None)
    if lock:
        proof = advisor.check_lock(positions[lock["after"]].view())
        assert (lock["cards"], proof.undo_helps) == ([list(card) for card in proof.cards], False)
    elif positions[-1].placed:
        last = next(each for each in positions if each.placed == positions[-1].placed)
        assert not advisor.find_lock(last.view())


def check_verdicts(findings, positions):
    was = "winnable"
    for before, judged in zip(positions, findings["moves"], strict=False):
        move, verdict, fate = judged["move"], judged["verdict"], judged["fate"]
        chance, then = judged["chance"], round(judged["chance"] + judged["luck"], 3)
        assert 0 <= chance <= judged["best_chance"] <= 1
        assert judged["best"] in before.legal()
        if was in ("lost", "locked"):
            assert verdict in ("too_late", *UNRATED)
            assert (judged["best_chance"], chance, then) == (0, 0, 0)
        else:
            assert verdict != "too_late"
            assert judged["best_chance"] > 0
            if fate in ("lost", "locked") or move == RESIGN:
                assert (verdict != "best", judged["by_solver"], then) == (True, False, 0)
            else:
                assert chance > 0
            if was == "winnable" and (fate == "locked" or move == RESIGN):
                assert verdict in (*ERRORS, "inherited")
        if fate != "winnable":
            assert chance < 1
        if verdict in ERRORS:
            assert judged["best"] != move
            assert judged["better"]
            # Several plays from piles are told more briefly.
            briefly = re.sub(r"the (\w+) from (pile \w)", r"\2's \1", judged["better"])
            assert any(words[1:] in judged["reason"] for words in (judged["better"], briefly))
        if verdict in ("best", *UNRATED) or judged["by_solver"]:
            assert not judged["better"]
        was = fate


def check_totals(findings):
    moves = findings["moves"]
    blamed = {
        number: move["best_chance"] - move["chance"]
        for number, move in enumerate(moves, start=1)
        if move["verdict"] not in UNRATED and not move["by_solver"]
    }
    assert findings["skill"] == pytest.approx(-sum(blamed.values()), abs=0.005)
    others = set(findings["moments"]) - {losing_move(findings)}
    assert all(moves[number - 1]["better"] and blamed[number] for number in others)
    reached = sum(findings[part] for part in ("start_chance", "skill", "luck", "too_late"))
    assert reached == pytest.approx(moves[-1]["chance"] + moves[-1]["luck"], abs=0.001)


def losing_move(findings):
    point = findings["no_return"]
    return point["lost_after"] if point and point["proved"] else None


def check_figures(findings, positions):
    moves, point, moments = findings["moves"], findings["no_return"], findings["moments"]
    errors = {number for number, move in enumerate(moves, start=1) if move["verdict"] in ERRORS}
    if errors:
        assert findings["accuracy"] < 100
        assert moments
    for missed in findings["points_left"]:
        assert missed["number"] not in errors | set(moments)
    if (losing := losing_move(findings)) and moves[losing - 1]["verdict"] != "inherited":
        assert losing in moments
        advised, before = moves[losing - 1]["best"], positions[losing - 1]
        if moves[losing - 1]["better"]:
            assert (point["line"][0] == advised) == bool(point["advice_wins"])
        if point["advice_wins"] is False:
            assert solver.solve(before.play(advised), work=2000).result is not solver.Outcome.WON


def cases_in(findings):
    point, moves = findings["no_return"], findings["moves"]
    yield from (move["fate"] for move in moves)
    yield from (move["verdict"] for move in moves)
    if any(move["by_solver"] for move in moves):
        yield "a risk of the solver's"
    if not point:
        yield "won"
    elif point["proved"]:
        last = moves[point["after"]]
        yield "an undo missed" if last["best"] == UNDO else f"{last['fate']} by a {last['verdict']}"
    elif point["lost_after"] is None and moves[-1]["move"] == RESIGN:
        yield "resigned in hope"


def check_stories(seeds, level=None):
    met = Counter()
    for seed in seeds:
        try:
            met.update(check_story(weak_game(seed, level)))
        except AssertionError as error:
            error.add_note(f"in weak_game({seed}, {level})")
            raise
    return met


def test_a_few_weak_games_are_reviewed_without_a_contradiction():
    assert {"lost", "locked", "undone"} <= set(check_stories(range(3)))


@pytest.mark.slow
def test_weak_expert_games_are_reviewed_without_a_contradiction():
    assert "locked" in check_stories(range(4), Level.EXPERT)


@pytest.mark.slow
def test_the_hard_cases_are_reviewed_without_a_contradiction():
    # New weights may need more games to meet them all.
    met = check_stories(range(48))
    hard_cases = {
        *("won", "resigned in hope", "an undo missed", "a risk of the solver's", "inherited"),
        "unknown",
        *("lost by a fine", "lost by a blunder", "locked by a blunder"),
    }
    assert hard_cases <= set(met)


def test_a_solver_short_of_work_leaves_a_gap_and_no_contradiction(monkeypatch):
    monkeypatch.setattr(hindsight, "SECONDS_A_POSITION", 0)
    monkeypatch.setattr(hindsight, "GLANCE_SECONDS", 0)
    assert check_stories(range(2))["unknown"]


def test_a_busy_machine_gives_the_same_review(monkeypatch):
    games = [weak_game(seed) for seed in range(2)]
    at_leisure = [review(*game) for game in games]
    planner = advisor.shipped_advisor().planner
    planner.pool.cache_clear()
    planner.outlook.cache_clear()
    an_hour_a_look = itertools.count(time.monotonic(), 3600).__next__
    with monkeypatch.context() as patch:
        for clock in ("monotonic", "perf_counter", "process_time", "time"):
            patch.setattr(time, clock, an_hour_a_look)
        assert [review(*game) for game in games] == at_leisure
