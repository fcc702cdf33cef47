"""Hints and objections along games that are played by the chips, with slips."""

import random
from collections import defaultdict
from types import SimpleNamespace

import pytest

from benchmarks.contrast_cases import Case
from benchmarks.contrast_judge import faults
from game import advisor
from game.advisor import coach
from game.advisor.explaining.flaws import Cause, Flaw
from game.engine import PILES, RESIGN, SEQUENCES, Level, Position, clashes
from game.engine.chips import chips_for, home_for, is_reserved, marks_after, nearest, next_move
from game.wording import say
from game.wording.chip_hints import SENTENCES
from solver_tasks.players.by_chips import slipping
from tests.game.advisor.positions import laid_out, seeded_deals

pytestmark = pytest.mark.slow

WITH = ("starred", "only_fit", "only_kings_pile", "other_mark")
CLOSE = ("same_gap", "as_good", "home_can_wait")
AGAINST = (*CLOSE, "table_errs", "wins_more")


@pytest.fixture(scope="module")
def turns():
    found, pick = [], slipping(0.25, random.Random(1))
    levels = [Level.CLASSIC] * 8 + [Level.PEEK] + [Level.EXPERT] * 3
    for deal, level in zip(seeded_deals(len(levels)), levels, strict=True):
        position, marks = Position.start(deal, level), ((),) * len(level.piles)
        while position.turned and (made := next_move(position.view(), marks, pick))[0] != RESIGN:
            if made[0][0] == "s" and any(marks):
                found.append(turn_at(position, marks))
            position, marks = position.play(made[0]), made[1]
    return found


def turn_at(position, marks):
    view = position.view()
    advice, chips = advisor.advise(view, marks), chips_for(view, marks)
    return SimpleNamespace(
        position=position,
        view=view,
        marks=marks,
        advice=advice,
        chips=chips,
        chip=chips[PILES.index(advice.move[1])] if advice.move[1] in PILES else None,
        shown=next_move(view, marks)[0],
    )


def told(turns, *kinds):
    by_kind = defaultdict(list)
    for turn in turns:
        fact = turn.advice.reason[-1]
        by_kind[fact["kind"]].append((SimpleNamespace(**fact), turn))
    assert all(by_kind[kind] for kind in kinds), f"no hint told of one of {kinds}"
    return [pair for kind in kinds for pair in by_kind[kind]]


def test_no_kind_of_reason_goes_unchecked():
    assert set(SENTENCES) == {*WITH, *AGAINST}


def test_every_hint_is_short_and_makes_the_advisors_move_without_a_clash(turns):
    for turn in turns:
        view, advice = turn.view, turn.advice
        assert len(say(*advice.reason).split()) < 20
        assert advice.move == advisor.shipped_advisor(view.level).decide(view, turn.marks).move
        left = marks_after(advice.marks, advice.move, advice.mark)
        assert not clashes(view.layout.move(advice.move, view.turned), left)


def test_a_hint_seldom_gives_a_pile_another_mark_than_its_chip(turns):
    kept = [turn.advice.mark == turn.chip.mark for turn in turns if turn.chip]
    assert 0.85 < sum(kept) / len(kept) < 1


def test_a_hint_that_goes_by_the_star_says_what_the_chips_show(turns):
    for fact, turn in told(turns, *WITH):
        assert turn.chip == nearest(turn.view, turn.chips)
        assert not home_for(turn.view, turn.marks)
        assert (fact.pile, fact.foundation + 1) == (turn.chip.pile, turn.advice.mark)
        assert (fact.kind == "other_mark") == (turn.advice.mark != turn.chip.mark)
    for fact, turn in told(turns, "starred"):
        assert fact.gap == turn.chip.gap is not None
    for fact, turn in told(turns, "other_mark"):
        assert fact.chip_foundation + 1 == turn.chip.mark
    for fact, turn in told(turns, "only_fit", "only_kings_pile"):
        assert list(filter(None, turn.chips)) == [turn.chip]
        assert is_reserved(turn.view, fact.pile) == (fact.kind == "only_kings_pile")


def test_a_hint_that_goes_against_the_table_says_so_or_changes_the_plan(turns):
    for turn in turns:
        fact = turn.advice.reason[-1]
        if turn.advice.move != turn.shown:
            assert fact["kind"] in (*AGAINST, "new_plan", "played_elsewhere")
        if fact["kind"] in AGAINST:
            assert turn.shown == fact["shown"] != fact["move"] == turn.advice.move


def test_a_close_call_is_close_and_any_other_is_not(turns):
    for fact, turn in told(turns, *AGAINST):
        chances = advisor.rate_moves(turn.view)
        own, shown = chances[fact.move], chances[fact.shown]
        assert (fact.kind in CLOSE) == (own - shown < 0.01 and shown >= 0.9 * own)
        assert shown - own < 0.05
    for fact, turn in told(turns, "same_gap"):
        assert fact.gap == turn.chip.gap == nearest(turn.view, turn.chips).gap
    for fact, turn in told(turns, "home_can_wait"):
        height = turn.view.foundations[fact.foundation]
        assert SEQUENCES[fact.foundation][height] == fact.rank
        assert turn.view.unseen[fact.rank] > 0


def test_the_fault_found_with_the_star_or_home_is_the_cause(turns):
    for fact, turn in told(turns, "table_errs"):
        cause = Cause.from_json(fact.cause)
        assert (cause.played, cause.better) == (turn.shown, turn.advice.move)
        assert faults(Case(turn.position, turn.shown, turn.marks), cause) == []
        assert all(depth < len(turn.view.piles[pile]) for pile, depth in turn.advice.cards)


def test_the_coach_blames_a_wider_gap_or_no_fit_only_where_that_is_so(turns):
    flaws = set()
    for turn in turns[::4]:
        for move in (move for move in turn.view.card_moves if move[1] in PILES):
            objection = coach.objection_to(turn.view, move, turn.marks)
            if objection and objection.instead:
                cause = Cause.from_json({k: v for k, v in objection.reason.items() if k != "kind"})
                flaws.add(cause.flaw)
                assert faults(Case(turn.position, move, turn.marks), cause) == []
                assert len(say(cause.harm).split()) < 20
    assert flaws >= {Flaw.WIDER_GAP, Flaw.NO_FIT, Flaw.NO_FIT_LOCKS}


@pytest.mark.parametrize(
    ("marks", "has_chips"),
    [(((1,), (1,), (1,), ()), True), (((1,), (1,), (None,), ()), False), (None, False)],
)
def test_chips_are_spoken_of_only_when_every_card_is_marked(marks, has_chips):
    advice = advisor.advise(laid_out("Q 9 J", "7").view(), marks)
    assert (advice.reason[-1]["kind"] in SENTENCES) == has_chips
