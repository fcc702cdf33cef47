import random
from itertools import product

import pytest

from game.engine import SEQUENCES, InvalidMarks, Layout, Position, clashes, shuffled_deal
from game.engine.marks import proves_free, read_card, read_marks
from tests.game.engine.refusals import refusal


def on_piles(*piles, foundations=(1, 1, 1, 1)):
    """Each pile as "7:3 T" for a 7 marked +3 under an unmarked 10."""
    cards = [[card.partition(":") for card in pile.split()] for pile in (*piles, "", "", "")[:4]]
    marks = tuple(tuple(int(mark) if mark else None for *_, mark in pile) for pile in cards)
    return clashes(Layout(foundations, tuple("".join(c[0] for c in pile) for pile in cards)), marks)


def test_a_filled_place_and_a_place_claimed_twice_clash():
    assert on_piles("2:1 9:3", foundations=(2, 1, 1, 1)) == [(0, 0)]
    assert on_piles("9:3", "K 9:3", "9:4") == [(0, 0), (1, 1)]


def test_a_ring_can_run_through_other_piles_and_ignores_unmarked_cards():
    assert on_piles("5:1 K 8:2", "6:2 6:1") == [(0, 0), (0, 2), (1, 0), (1, 1)]
    assert on_piles("5:1 K 8:2", "6:1 6:2") == []
    assert on_piles("5:1 K 8:2", "6 6:1") == []


def can_be_honoured(layout, marks):
    """Play the marked cards out, with every unclaimed place filled as soon as it is next."""
    piles = [
        [
            (mark - 1, SEQUENCES[mark - 1].index(rank))
            for rank, mark in zip(*pile, strict=True)
            if mark
        ]
        for pile in zip(layout.piles, marks, strict=True)
    ]
    heights, claimed = list(layout.foundations), {place for pile in piles for place in pile}
    for _, row in product(range(52), range(4)):
        place = (row, heights[row])
        holder = next((pile for pile in piles if pile[-1:] == [place]), None)
        if holder:
            holder.pop()
        heights[row] += holder is not None or place not in claimed
    return not any(piles)


def test_marks_clash_exactly_when_no_order_of_play_honours_them():
    rng, outcomes = random.Random(1), []
    for _ in range(1500):
        position = Position.start(shuffled_deal(rng))
        for _ in range(rng.randint(2, 16)):
            position = position.play(rng.choice(position.card_moves()))
        layout = position.layout
        marks = [[rng.choice([None, 1, 2, 3, 4]) for _ in pile] for pile in layout.piles]
        outcomes.append(can_be_honoured(layout, marks))
        assert outcomes[-1] == (not clashes(layout, marks)), (layout, marks)
    assert 300 < sum(outcomes) < 1200


def test_only_marks_on_every_card_prove_the_piles_free():
    layout = Layout(piles=("T7", "", "", ""))
    assert [
        proves_free(layout, (row, (), (), ())) for row in [(3, 3), (3, None), (1, 1), (3, 2)]
    ] == [
        True,
        False,
        True,
        True,
    ]
    assert not proves_free(Layout(piles=("7T", "", "", "")), ((3, 3), (), (), ()))


@pytest.mark.parametrize("value", [None, "1", [[1]], [[1, 1], [], [], []], [1, [], [], []]])
def test_marks_of_another_shape_are_refused(value):
    assert "one list for each pile" in refusal(InvalidMarks, read_marks, value, ("K", "", "", ""))


@pytest.mark.parametrize(
    "value", [None, "00", [0], [0, 1], [-1, 0], [0, -1], [4, 0], [0.0, 0], [False, 0]]
)
def test_a_card_that_is_not_there_is_refused(value):
    with pytest.raises(InvalidMarks):
        read_card(value, ("K", "", "", "K"))
