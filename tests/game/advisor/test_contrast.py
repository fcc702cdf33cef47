"""A reason is the cause, by the benchmark's judge, which follows it through the engine."""

import json
import textwrap
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

from benchmarks.contrast import LEAST_EXPLAINED, examine
from benchmarks.contrast_cases import Case, costly_moves
from benchmarks.contrast_judge import chances_at, faults
from game.advisor import coach, contrast
from game.advisor.explaining import candidates
from game.advisor.explaining.causes import CauseCheck
from game.advisor.explaining.flaws import Cause, Flaw
from game.advisor.judging import Better, judge
from game.advisor.proving import marks as proofs
from game.engine import Level, Position
from game.themes import Theme
from game.wording import say
from tests.game.advisor.positions import laid_out, opening

JACK_ON_A = Case(laid_out("5Q375J86J873 TTKQ6 KT7 84", "J"), "sa")
QUEEN_ON_C = Case(laid_out("TJ5 Q9AJ434A K7K 75KK65", "Q", (2, 4, 8, 6)), "sc")
KING_ON_C = Case(laid_out("Q7 55 JQ 378J729", "K"), "sc")
# Its 33rd move is as bad with a harmless c1 before it as without.
ACE_GAME = Position.start("6876924Q8JJQ79975Q34A645KT58A27QJKJKT296K3A853TT")
ACE_MOVES = textwrap.wrap("s3s4sbsbs3s1s2s3b2s2scscs4sbscscsbsasds1s1a1sas1b1sasasas2d2sas1s2", 2)


def found(case, among=None):
    view = case.position.view()
    return contrast(view, case.move, chances_at(case.position), case.marks, among)


@cache
def findings():
    return list(map(examine, islice(costly_moves(seed=5), 60)))


@pytest.mark.slow
def test_no_reason_of_some_weak_games_is_false_and_nearly_all_moves_get_one():
    kinds = {(each.case.position.level, bool(each.case.marks)) for each in findings()}
    assert len(kinds) == 2 * len(Level)
    assert [each for each in findings() if each.faults] == []
    assert sum(bool(each.cause) for each in findings()) >= LEAST_EXPLAINED * len(findings())
    assert len({each.cause.flaw for each in findings() if each.cause}) >= 7


@pytest.mark.slow
def test_facts_are_short_in_words_and_survive_storing():
    for fact in filter(None, (each.cause for each in findings())):
        assert all(len(say(each).split()) < 20 for each in (fact.harm, fact.remedy))
        assert Cause.from_json(json.loads(json.dumps(fact.to_json()))) == fact


@pytest.mark.parametrize(
    ("case", "change", "fault"),
    [
        (
            JACK_ON_A,
            {"flaw": Flaw.COVERS_PLAY, "better": "d2", "cards": ((3, 1),), "step": None},
            "one who obeys is stopped again",
        ),
        (KING_ON_C, {"cards": ((2, 1),), "step": None}, "it is true of the better move too"),
        (KING_ON_C, {"better": "sd"}, "obeying does not win back most of the loss"),
        (KING_ON_C, {"flaw": Flaw.LOCKS}, "it is not true of the move played"),
        (
            QUEEN_ON_C,
            {"flaw": Flaw.COVERS_SOONER, "cards": ((2, 2),)},
            "the covered card makes no difference",
        ),
        (QUEEN_ON_C, {"cards": ()}, "it draws no card of the table"),
    ],
)
def test_the_judge_finds_a_planted_false_reason(case, change, fault):
    fact = found(case).cause
    assert faults(case, fact) == []
    assert fault in faults(case, replace(fact, **change))


@pytest.mark.slow
def test_without_the_check_the_judge_finds_false_reasons(monkeypatch):
    def merely_differs(check, candidate):
        return candidate.holds(check.choice.worse) and not candidate.holds(check.choice.better)

    cases = [each.case for each in findings()]
    monkeypatch.setattr(CauseCheck, "is_cause", merely_differs)
    assert any(examine(case).faults for case in cases)


def test_the_coach_contrasts_with_the_same_card_and_not_with_a_harmless_pile_play():
    view = JACK_ON_A.position.view()
    assert coach.options(view)[0][0] == "d2"
    objection = coach.objection_to(view, "sa", None)
    assert (objection.better, say(objection.instead)) == ("sc", "Put the jack on pile C.")
    assert say(objection.reason) == "On pile A, the jack covers the 3, which +4 needs sooner."
    assert objection.cards == ((0, 11),)
    assert coach.objection_to(view, objection.better, None) is None


def test_a_queen_that_covers_nothing_urgent_still_gets_a_cause():
    objection = coach.objection_to(QUEEN_ON_C.position.view(), "sc", None)
    assert say(objection.reason).startswith("On pile C, the queen spoils a place for any 3")
    assert (objection.better, objection.cards) == ("sa", ((2, 2), (2, 3)))


def test_a_king_is_not_blamed_for_a_queen_that_the_better_pile_has_too():
    better, fact = found(KING_ON_C)
    assert (better, fact.cards) == ("sa", ((2, 0),))
    assert say(fact.harm) == "On pile C, the king covers the jack, which +2 needs sooner."


def test_a_review_does_not_blame_a_pile_play_that_makes_no_difference():
    judged = judge(ACE_GAME, ACE_MOVES, inherited=32, lost_after=None)[-1]
    assert (judged.best, judged.advice.move) == ("sb", "sb")
    assert say(judged.cause.harm) == (
        "On +2, the turned ace takes a place that the ace on pile A needs."
    )
    assert faults(Case(ACE_GAME.play_all(ACE_MOVES[:-1]), "s2"), judged.cause) == []


def test_a_pile_play_is_advised_where_it_mends_the_move():
    case = Case(laid_out("K2K936 86T3 QJ632 74", "K"), "sd")
    better, fact = found(case)
    assert (better, faults(case, fact)) == ("d2", [])
    assert say(fact.harm) == "On pile D, the king covers the 4, which is ready for +2."
    assert say(fact.remedy) == "Play the 4 from pile D to +2, then put the king on pile D."


@pytest.mark.parametrize(
    ("then", "words"),
    [
        (("d1",), "Play pile D's 4 to +2, pile D's 7 to +1, then put the king on pile D."),
        (("d1", "c2"), "Play pile D's 4 to +2 and 2 more cards home, then put the king on pile D."),
    ],
)
def test_advice_of_several_plays_says_where_they_go(then, words):
    fact = found(Case(laid_out("K2K936 86T3 QJ632 74", "K"), "sd")).cause
    assert say(replace(fact, then=(*then, "sd")).instruction) == words


def test_with_no_cause_the_coach_shows_the_better_move_and_what_it_keeps(monkeypatch):
    monkeypatch.setattr(candidates.Candidates, "first", lambda *_: None)
    objection = coach.objection_to(KING_ON_C.position.view(), "sc", None)
    assert (
        say(objection.reason)
        == "Put the king on pile A instead: that keeps the chance of winning at 57%."
    )
    assert (objection.better, objection.cards, say(objection.instead)) == ("sa", (), "")


def test_a_reason_that_an_older_release_stored_is_not_told():
    unchecked = {"flaw": "skips_play", "theme": "jobs", "played": "s2", "better": "c1"}
    stored = {"move": "c1", "rank": "9", "fact": unchecked | {"cards": [[2, 3]], "ranks": "9"}}
    better = Better.from_json(stored)
    assert better.cause is None
    assert say(better.reason) == "Play the 9 from pile C to +1."


def test_a_lock_is_told_with_its_cards():
    fact = found(Case(opening("QKKKK", "sa sa sa sa"), "sa")).cause
    assert (fact.theme, fact.cards) == (Theme.KINGS, tuple((0, depth) for depth in range(5)))
    assert say(fact.harm).startswith("On pile A, the turned king locks the piles: ")
    assert say(fact.remedy) == "Put the king on pile B. The piles can still clear."


def test_marks_give_the_reason_only_where_they_are_the_plan_to_keep():
    position = laid_out("J55 9342A 9K 9", "9", (1, 2, 2, 1))

    def fact_with(*marked):
        piles = enumerate(position.layout.piles)
        marks = [
            [3 if (at, depth) in marked else None for depth in range(len(pile))]
            for at, pile in piles
        ]
        return found(Case(position, "s3", marks)).cause

    assert say(fact_with((3, 0)).harm) == (
        "On +3, the turned 9 takes the place marked for the 9 on pile D."
    )
    assert say(fact_with((1, 0)).harm) == (
        "On +3, the turned 9 takes a place that the 9 on pile D needs."
    )


def test_nothing_is_said_of_moves_that_are_alike_or_of_a_better_move_that_is_not():
    position = opening("QKKKK", "sa sa sa sa")
    assert found(Case(position, "sb"), ["sc"]) == ("sc", None)
    assert found(KING_ON_C, ["sd"]) == ("sd", None)


def test_a_search_that_runs_out_of_steps_claims_no_lock(monkeypatch):
    monkeypatch.setattr(proofs, "STEPS", 1)
    assert found(Case(opening("QKKKK", "sa sa sa sa"), "sa")).cause.flaw is Flaw.BURIES


@pytest.mark.parametrize(
    ("move", "marks", "among"),
    [("a1", None, None), ("sa", None, ["resign"]), ("sa", ((1,), (), ()), None)],
)
def test_a_move_or_marks_that_do_not_fit_the_view_are_refused(move, marks, among):
    with pytest.raises(ValueError, match=r"not a card move|marks_shape"):
        found(Case(opening("7"), move, marks), among)
