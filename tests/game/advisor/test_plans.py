"""A hint's plan keeps to the player's marks and to the last hint, or says what changed."""

import random
from collections import Counter

import pytest

from benchmarks.hint_story import follow_hints, tells_of_new_plan
from game import advisor
from game.advisor.advisor import Advisor
from game.engine import PILES, InvalidMarks, Level, Position, clashes
from game.wording import say
from solver_tasks.players.house import advisor as hint
from solver_tasks.players.weak_positions import untidy_position
from tests.game.advisor.positions import opening, scribbled, seeded_deals, walk


def overruled(marks, advice):
    return {
        (pile, depth)
        for pile, row in enumerate(marks)
        for depth, mark in enumerate(row)
        if mark not in (None, advice.marks[pile][depth])
    }


@pytest.fixture(scope="module")
def marked_hints():
    rng = random.Random(3)
    positions = [untidy_position(rng, Level.CLASSIC) for _ in range(8)]
    positions += list(walk(Position.start(seeded_deals(1)[0]), hint))[5::2]
    positions += list(walk(Position.start(seeded_deals(1)[0], Level.EXPERT), hint))[5::4]
    views = [position.view() for position in positions]
    cases = [(view, scribbled(view, rng)) for view in views]
    return [(view, marks, advisor.advise(view, marks)) for view, marks in cases]


def test_a_plan_marks_every_card_without_a_clash_and_the_move_follows_it(marked_hints):
    for view, _, advice in marked_hints:
        if not advice.chance:
            continue
        source, target = advice.move
        marks = [list(row) for row in advice.marks]
        assert all(map(all, marks))
        assert (advice.mark is not None) == (target in PILES)
        if target in PILES:
            marks[PILES.index(target)].append(advice.mark)
        elif source in PILES:
            assert marks[PILES.index(source)].pop() == int(target)
        assert clashes(view.layout.move(advice.move, view.turned), marks) == []


def test_a_mark_that_is_overruled_is_said_and_drawn(marked_hints):
    cases = [(overruled(marks, advice), advice) for _, marks, advice in marked_hints]
    assert {bool(cards) for cards, _ in cases} == {False, True}
    for cards, advice in cases:
        assert len(say(*advice.reason).split()) < 20
        if cards:
            assert tells_of_new_plan(advice) or not advice.chance
            assert cards <= set(advice.cards) or not advice.chance


@pytest.mark.parametrize("step", [1, 2, 3, 4])
def test_any_harmless_mark_is_kept(step):
    advice = advisor.advise(opening("K9", "sa").view(), ((step,), (), (), ()))
    assert advice.marks[0] == (step,)
    assert not tells_of_new_plan(advice)


@pytest.mark.parametrize("step", [2, 4])
def test_the_move_follows_the_players_mark(step):
    # The 8 on pile A could go to +4 now.
    advice = advisor.advise(opening("8K", "sa").view(), ((step,), (), (), ()))
    assert advice.marks[0] == (step,)
    assert (advice.move == "a4") == (step == 4)


def test_of_two_marks_that_clash_one_is_changed():
    marks = ((1, 1), (), (), ())
    advice = advisor.advise(opening("KK9", "sa sa").view(), marks)
    ((_, depth),) = advice.cards
    assert overruled(marks, advice) == {(0, depth)}
    news = f"New plan: one king on pile A is now for +{advice.marks[0][depth]}."
    assert say(advice.reason[-1]) == news


@pytest.mark.parametrize(("rank", "step"), [("A", 1), ("2", 2), ("3", 3), ("4", 4)])
def test_a_mark_for_the_foundation_that_the_rank_starts_is_changed(rank, step):
    advice = advisor.advise(opening(rank + "K", "sa").view(), ((step,), (), (), ()))
    assert advice.marks[0] != (step,)
    assert tells_of_new_plan(advice)


@pytest.mark.parametrize("marks", [((), (), (), ()), ((5,), (), (), ()), ((1,),)])
def test_marks_that_do_not_fit_the_piles_are_refused(marks):
    with pytest.raises(InvalidMarks):
        advisor.advise(opening("K9", "sa").view(), marks)


def test_blank_marks_are_no_marks():
    view = opening("K9", "sa").view()
    assert advisor.advise(view, ((None,), (), (), ())) is advisor.advise(view)


def test_the_same_marks_get_the_same_hint_whatever_was_asked_before(marked_hints):
    for view, marks, advice in marked_hints[::6]:
        again = Advisor(advisor.shipped_advisor(view.level).model).advise(view, marks)
        assert again == advice


@pytest.mark.slow
def test_a_plan_seldom_changes_and_never_without_a_word():
    rng, starts = random.Random(1), [Position.start(deal) for deal in seeded_deals(4)]
    starts.append(Position.start(starts[0].deal, Level.PEEK))
    followed = [follow_hints(start, rng) for start in starts]
    followed += [follow_hints(start, rng, taking_over=True) for start in starts]
    assert all(each["won"] for each in followed)
    followed = sum(followed, Counter())
    slipping = sum((follow_hints(start, rng, slips=0.1) for start in starts[-2:]), Counter())
    assert 0 < followed["said"] < followed["hints"] / 25
    assert slipping["said"] > 0
    assert followed["silent"] == slipping["silent"] == 0
