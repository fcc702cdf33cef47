"""Searches are bounded by work, and one that runs out of it proves nothing."""

import pickle

import pytest

from game import advisor
from game.advisor import labellings
from game.advisor.advisor import Advisor
from game.engine import Position
from tests.game.advisor.positions import opening

TALL_PILES = Position.start("KKQK9K5T7A4JTJ9978T5673A652JJ8A87332QTQ846452Q96").play_all(
    f"s{pile}" for pile in "bdddaacccadbcbcaabbdabbcabddabddbdacbcdaabcaabdb"
)


def fresh_advisor():
    return Advisor(advisor.shipped_advisor().model)


def test_a_check_tells_free_from_locked():
    assert advisor.check_lock(opening("QKKK", "sa sa sa sa").view()) == "free"
    locked = opening("QKKKK", "sa sa sa sa sa").view()
    assert advisor.check_lock(locked) == advisor.find_lock(locked) is not None


@pytest.fixture
def few_steps(monkeypatch):
    monkeypatch.setattr(labellings, "PROOF_STEPS", 3)


def test_a_proof_that_runs_out_of_steps_is_no_lock(few_steps):
    view, player = opening("QKKKK", "sa sa sa sa sa").view(), fresh_advisor()
    assert player.check_lock(view) == "unproved"
    assert player.find_lock(view) is None
    advice = player.advise(view)
    assert advice.move in view.card_moves
    assert "not proved" in advice.reason
    assert "lock" not in advice.reason
    assert advice.locked == ()
    assert advice.chance > 0


def test_advice_unpacks_as_four_fields_and_carries_its_plan():
    advice = advisor.advise(opening("K9", "sa").view())
    move, reason, chance, locked = advice
    assert advisor.Advice(move, reason, chance, locked) == advice
    assert [len(pile) for pile in advice.marks] == [1, 0, 0, 0]
    assert {advice.mark, advice.marks[0][0]} <= {1, 2, 3, 4}
    assert vars(pickle.loads(pickle.dumps(advice))) == vars(advice)


def test_a_lost_game_has_no_plan():
    advice = advisor.advise(opening("QKKKK", "sa sa sa sa sa").view())
    assert (advice.marks, advice.mark) == (((None,) * 5, (), (), ()), None)
