"""Searches are bounded by work, and one that runs out of it proves nothing."""

import pickle
import re
from collections import Counter
from pathlib import Path

import pytest

from game import advisor
from game.advisor.advisor import Advisor
from game.advisor.playing import endgame, plan_chooser, planner
from game.advisor.proving import prover
from game.engine import Fact, Level, Position
from tests.game.advisor.positions import opening

TALL_PILES = Position.start("KKQK9K5T7A4JTJ9978T5673A652JJ8A87332QTQ846452Q96").play_all(
    f"s{pile}" for pile in "bdddaacccadbcbcaabbdabbcabddabddbdacbcdaabcaabdb"
)


def read_case(line):
    """A line that the benchmark's `slowest` section printed."""
    level, deal, moves, *marks = line.split()
    position = Position.start(deal, Level(level)).play_all(re.findall("..", moves))
    rows = [[None if c == "-" else int(c) for c in row] for row in "".join(marks).split("/")]
    return position.view(), rows if marks else None


SLOW = [
    (TALL_PILES.view(), None),
    *map(read_case, Path(__file__).with_name("slow_views.txt").read_text().splitlines()),
]


@pytest.fixture
def work(monkeypatch):
    """Counts what the real kernels do."""
    done = Counter()

    def count(module, name, unit, amount):
        kernel = getattr(module, name)

        def counted(*arguments):
            result = kernel(*arguments)
            done.update({unit: amount(result), "calls": 1})
            return result

        monkeypatch.setattr(module, name, counted)

    count(prover, "search_labellings", "steps", lambda result: result[1])
    for module, name in ((planner, "relabel"), (planner, "replies"), (plan_chooser, "relabel")):
        count(module, name, "ratings", lambda result: len(result[1]))
    return done


@pytest.mark.parametrize(("view", "marks"), SLOW)
def test_the_slowest_hints_known_take_bounded_work_and_a_repeat_none(view, marks, work):
    player = fresh_advisor()
    player.advise(view, marks)
    player.check_lock(view)
    assert 0 < work["steps"] < 250_000
    assert work["ratings"] < 25_000
    assert work["calls"] < 1600
    work.clear()
    player.advise(view, marks)
    player.check_lock(view)
    assert not work


def test_checking_free_piles_takes_one_small_search(work):
    assert fresh_advisor().check_lock(opening("K9T7", "sa sb sb sc").view()) == "free"
    assert work == {"calls": 1, "steps": 4}


def test_an_endgame_out_of_positions_still_moves(monkeypatch):
    view, thorough, hasty = TALL_PILES.view(), endgame.Endgame(), endgame.Endgame()
    thorough.best_move(view.layout, "")
    monkeypatch.setattr(endgame, "MOST_POSITIONS", 5)
    assert hasty.best_move(view.layout, "") in view.card_moves
    assert len(hasty._gains) <= 5 + 48 < len(thorough._gains)


def fresh_advisor():
    return Advisor(advisor.shipped_advisor().model)


def test_a_check_tells_free_from_locked():
    assert advisor.check_lock(opening("QKKK", "sa sa sa sa").view()) == "free"
    locked = opening("QKKKK", "sa sa sa sa sa").view()
    assert advisor.check_lock(locked) == advisor.find_lock(locked) is not None


@pytest.fixture
def few_steps(monkeypatch):
    monkeypatch.setattr(prover, "PROOF_STEPS", 3)


def test_a_proof_that_runs_out_of_steps_is_no_lock(few_steps, monkeypatch):
    view, player = opening("QKKKK", "sa sa sa sa sa").view(), fresh_advisor()
    assert player.check_lock(view) == "unproved"
    monkeypatch.setattr(advisor, "shipped_advisor", lambda level: player)
    assert advisor.find_lock(view) is None
    advice = player.advise(view)
    assert advice.move in view.card_moves
    assert advice.reason[0] == Fact("not_proved")
    assert advice.locked == ()
    assert advice.chance > 0


def test_advice_carries_its_plan_and_can_leave_its_process():
    advice = advisor.advise(opening("K9", "sa").view())
    assert [len(pile) for pile in advice.marks] == [1, 0, 0, 0]
    assert {advice.mark, advice.marks[0][0]} <= {1, 2, 3, 4}
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_a_lost_game_has_no_plan():
    advice = advisor.advise(opening("QKKKK", "sa sa sa sa sa").view())
    assert (advice.marks, advice.mark) == (((None,) * 5, (), (), ()), None)
