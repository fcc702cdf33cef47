import pytest

from game.engine import STOCK_CARDS, IllegalMove, InvalidMarks, InvalidView, Level, Position
from game.engine.marks import pile_numbers, read_marks
from game.engine.view_reader import read_view
from tests.game.engine.refusals import refusal

START = Position.start(STOCK_CARDS, Level.EXPERT)


def test_expert_is_classic_with_three_piles():
    view = START.view()
    assert (view.piles, view.next) == (("", "", ""), None)
    assert START.legal() == ["s1", "sa", "sb", "sc", "resign"]


@pytest.mark.parametrize("move", ["sd", "d1"])
def test_the_fourth_pile_is_refused_by_name(move):
    assert refusal(IllegalMove, START.play, move) == "There is no pile D: this level has A to C."


def test_marks_are_shaped_like_the_three_piles():
    position = START.play_all(["sa", "sc", "sc"])
    assert pile_numbers(position.moves, Level.EXPERT) == [[0], [], [1, 2]]
    assert read_marks([[1], [], [None, 2]], position.layout.piles) == ((1,), (), (None, 2))
    with pytest.raises(InvalidMarks):
        read_marks([[1], [], [None, 2], []], position.layout.piles)


def test_a_view_is_read_by_its_own_level():
    view = START.play_all(["sa", "sc", "a1"]).view()
    assert read_view(view.to_json()) == view
    with pytest.raises(InvalidView, match="piles"):
        read_view(view.to_json() | {"level": "classic"})
