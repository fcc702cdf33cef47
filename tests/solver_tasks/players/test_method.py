import random
from dataclasses import replace

import pytest

from benchmarks.players.method import RULES, choose, follow, marks_after, play_method
from game.engine import Layout, Position, Status, clashes
from game.themes import Theme
from tests.game.advisor.positions import opening, seeded_deals


def table(turned, piles=("", "", "", ""), foundations=(1, 1, 1, 1)):
    return opening(turned)._replace(layout=Layout(foundations, piles)).view()


def without(rule):
    return RULES.keys() - {rule}


def test_the_method_wins_most_deals_and_marks_alone_do_not():
    def wins(rules):
        return sum(play_method(deal, rules=rules).status is Status.WON for deal in seeded_deals(40))

    assert wins(RULES) >= 30
    assert wins(()) <= 15


def test_a_card_goes_to_the_shortest_foundation_that_needs_it():
    view, marks = table("6", foundations=(5, 2, 1, 1)), ((),) * 4
    assert follow(view, marks).move == "s3"
    assert follow(view, marks, without(Theme.HOLDING)).move == "s1"


def test_a_parked_card_takes_any_unmarked_place():
    view, marks = table("9", ("6", "", "", "")), ((1,), (), (), ())
    assert follow(view, marks).move == "a3"
    assert follow(view, marks, without(Theme.HOLDING)).move == "sb"


def test_a_card_is_held_back_from_a_marked_place():
    assert follow(table("6", ("6J", "", "", "")), ((3, 1), (), (), ())).move == "sb"


def test_pile_d_waits_for_kings():
    assert follow(table("K"), ((),) * 4).move == "sd"
    view, marks = table("9", ("Q", "J", "T", "")), ((1,), (1,), (1,), ())
    assert follow(view, marks).move != "sd"
    assert follow(replace(view, seen="KKKK9"), marks).move == "sd"


def test_a_card_covers_the_nearest_column_unless_a_pile_is_empty():
    assert follow(table("9", ("T", "J", "5", "")), ((1,), (1,), (1,), ()))[:2] == ("sb", 2)
    assert follow(table("9", ("Q", "J", "", "")), ((1,), (1,), (), ())).move == "sc"


def test_a_tie_goes_to_the_mark_furthest_right():
    assert follow(table("9"), ((),) * 4)[:2] == ("sa", 4)


def test_a_copy_changes_its_mark_when_nothing_fits():
    changes = 0
    for deal in seeded_deals(40):
        position, marks = Position.start(deal), ((),) * 4
        while choice := follow(view := position.view(), marks):
            if choice.marks != marks:
                changes += 1
                assert follow(view, marks, without(Theme.REMARKING)) is None
                cards = zip("".join(view.piles), sum(marks, ()), sum(choice.marks, ()), strict=True)
                assert [rank for rank, old, new in cards if old != new] == [view.turned]
            position, marks = position.play(choice.move), marks_after(choice)
    assert changes


@pytest.mark.parametrize("seed", range(4))
def test_it_has_a_legal_move_after_any_play_and_any_marks(seed):
    rng, position = random.Random(seed), Position.start(seeded_deals(1, seed)[0])
    while moves := position.card_moves():
        view = position.view()
        marks = tuple(tuple(rng.choice([None, 1, 2, 3, 4]) for _ in pile) for pile in view.piles)
        choice = choose(view, marks)
        assert not clashes(view.layout, choice.marks)
        after = position.play(choice.move)
        assert list(map(len, marks_after(choice))) == list(map(len, after.layout.piles))
        position = rng.choice([after, position.play(rng.choice(moves))])
