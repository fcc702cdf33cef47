"""Facts as English. The advisor's tests check that the facts are true."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

import game
from game import wording
from game.advisor import Lock
from game.advisor.explaining.flaws import Cause, Flaw
from game.engine import Fact
from game.themes import Theme
from game.wording import SENTENCES, say
from tests.game.wording.causes import causes_with

ROOT = Path(game.__file__).parent.parent
PILES = ("959", "9", "4", "")


def kinds_in_source():
    """Every string in the first argument of a `Fact(...)`, but for those in a condition."""

    def named(node):
        if isinstance(node, ast.IfExp):
            return named(node.body) + named(node.orelse)
        return [node.value] if isinstance(node, ast.Constant) else []

    paths = [*ROOT.glob("game/**/*.py"), *ROOT.glob("solver_tasks/**/*.py")]
    for source in (text for path in paths if "Fact(" in (text := path.read_text())):
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Fact":
                yield from named(call.args[0])


def test_every_kind_of_fact_has_one_sentence():
    tables = (getattr(module, "SENTENCES", ()) for module in vars(wording).values())
    counts = Counter(kind for table in tables for kind in table)
    assert (found := set(kinds_in_source())) > {"unwinds", "key_move", "lock"}
    assert {kind for kind in found if counts[kind] != 1 or kind not in SENTENCES} == set()


@pytest.mark.parametrize("flaw", Flaw)
def test_every_flaw_has_a_short_harm_and_a_gain(flaw):
    for cause in causes_with(flaw):
        place = "pile A" if cause.played == "sa" else "+2"
        assert say(cause.harm).startswith(f"On {place}, the ")
        assert all(len(say(each).split()) < 20 for each in (cause.harm, cause.remedy))
    first = next(causes_with(flaw))
    assert re.match(r"(Put the jack on pile D|Play the jack to \+3)\. \S", say(first.remedy))


@pytest.mark.parametrize(
    ("played", "card", "sentence"),
    [
        ("s3", (1, 0), "On +3, the turned 9 takes a place that the 9 on pile B needs."),
        ("s3", (0, 2), "On +3, the turned 9 takes a place that the top 9 on pile A needs."),
        (
            "a3",
            (0, 0),
            "On +3, the top 9 on pile A takes a place that the buried 9 on pile A needs.",
        ),
    ],
)
def test_a_reason_tells_the_moved_card_from_the_one_that_it_harms(played, card, sentence):
    cause = Cause(Flaw.TAKES_PLACE, Theme.HOLDING, played, "sc", PILES, "9", (card,))
    assert say(cause.harm) == sentence


@pytest.mark.parametrize(
    ("cards", "sentence"),
    [
        (
            [(0, 3), (1, 0), (1, 1)],
            "These cards wait for each other: 7 on pile A; 9 and 9 on pile B.",
        ),
        ([(0, 0), (0, 1)], "The 4 on pile A waits for the buried 7 under it."),
        ([(0, 1), (0, 3)], "The top 7 on pile A waits for the 4 under it."),
        ([(0, 1), (0, 2), (0, 3)], "At least one 7 on pile A must wait for the 4 under it."),
        (
            [(2, 0), (2, 1), (2, 2), (2, 3)],
            "The 7, 7, 8 and 8 on pile C wait for each other, whichever foundations they go to.",
        ),
        (
            [(0, 0), (0, 1), (1, 0), (1, 2), (2, 0), (2, 2)],
            "These cards on piles A, B and C wait for each other, "
            "whichever foundations they go to.",
        ),
    ],
)
def test_a_lock_names_only_the_copies_that_are_to_blame(cards, sentence):
    assert say(Lock(cards, ("7477", "99K", "8877")).reason) == sentence


@pytest.mark.parametrize(
    ("pile", "blamed"),
    [("55", "the 7, 5 and 5"), ("43", "the 7, 4 and 3"), ("554", "the 7, 5, 5 and 4")],
)
def test_a_move_that_locks_lists_its_own_card_with_the_others(pile, blamed):
    cards = tuple((0, depth) for depth in range(len(pile) + 1))
    cause = Cause(Flaw.LOCKS, Theme.JOBS, "sa", "sd", (pile, "", "", ""), "7", cards)
    assert say(cause.harm) == f"On pile A, the 7 locks the piles: {blamed} wait for each other."


@pytest.mark.parametrize("flaw", Flaw)
@pytest.mark.parametrize("shown", ["sa", "s2"])
def test_a_hint_against_the_table_is_short_whatever_the_flaw(flaw, shown):
    details = {"coming": "JK7", "step": 2, "counts": (2, 1)}
    cause = Cause(flaw, Theme.JOBS, shown, "sd", PILES, "J", ((0, 2),), **details)
    told = say(Fact("table_errs", move="sd", rank="J", mark=3, shown=shown, cause=cause.to_json()))
    assert told.startswith("Put the jack on pile D")
    assert len(told.split()) < 20
    assert "the star" in told or "home to +2" in told


@pytest.mark.parametrize(
    ("piles", "played", "is_kept"),
    [
        (("9", "4", "K"), "sc", True),
        (("9", "4", "K", "7"), "sc", False),
        (("9", "4", "7"), "sc", False),
    ],
)
def test_only_the_last_pile_is_said_to_be_kept_for_kings(piles, played, is_kept):
    cause = Cause(Flaw.COVERS_KINGS, Theme.KINGS, played, "sa", piles, "J", ((2, 1),))
    assert ("kept for kings" in say(cause.harm)) == is_kept


def change(rank, pile, was, now, has_twin=False):
    return {"card": (rank, has_twin), "pile": pile, "was": was, "foundation": now}


@pytest.mark.parametrize(
    ("changes", "news"),
    [
        ([("9", 1, 3, 1)], "the 9 on pile B is now for +2"),
        ([("9", 1, 3, 1, True)], "one 9 on pile B is now for +2"),
        # Earlier releases stored which copy it was.
        ([("9", 1, 3, 1, 3)], "one 9 on pile B is now for +2"),
        ([("9", 1, 3, 1), ("9", 2, 1, 3)], "one 9 swaps marks with another"),
        ([("9", 1, 3, 1), ("9", 2, 1, 0)], "2 cards get new marks"),
        ([("J", 1, 3, 1, True), ("8", 1, 1, 0)], "one jack goes to +2, one 8 to +1"),
        ([(rank, 0, 0, 1) for rank in "56778K"], "6 cards get new marks"),
    ],
)
def test_a_new_plan_is_told_as_fully_as_few_words_allow(changes, news):
    assert (
        say(Fact("new_plan", changes=[change(*each) for each in changes])) == f"New plan: {news}."
    )


@pytest.mark.parametrize(
    ("fact", "sentence"),
    [
        (
            Fact("unwinds", rank="7", pile=1, foundation=2, card=("T", 0), between=""),
            "Put the 7 on pile B: +3 needs it just before the 10, so they come off in order.",
        ),
        (
            Fact("uncovers", rank="A", pile=3, foundation=1, distance=2)
            | {"uncovered_rank": "Q", "uncovered_foundation": 0},
            "Play the ace from pile D to +2: that uncovers the queen, which is meant for +1.",
        ),
        (
            Fact("keeps_chance", move="s2", rank="Q", chance=0.812),
            "Play the queen to +2 instead: that keeps the chance of winning at 81%.",
        ),
        (
            Fact("mark_first", move="sd", rank="Q", piles=PILES, card=(0, 2), marked_foundation=1),
            "Mark the top 9 on pile A for +2, then put the queen on pile D.",
        ),
        (
            Fact("missed_bonus", line=["s2"], ranks="T"),
            "The turned 10 could have gone straight to +2.",
        ),
        (
            Fact("missed_bonus", line=["a1", "b1", "s1"], ranks="234"),
            "The turned 4 could have gone straight to +1, after 2 cards from the piles.",
        ),
    ],
)
def test_facts_read_as_sentences(fact, sentence):
    assert say(fact) == sentence
