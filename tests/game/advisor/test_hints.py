"""Every fact of every hint along many games, checked against the position and the plan."""

import random
import re
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from game import advisor
from game.advisor.explaining.hints import Explainer
from game.engine import PILES, SEQUENCES, STOCK_CARDS, Level, Position, View
from game.wording import say
from game.wording.hints import SENTENCES
from solver_tasks.players.house import advisor as hint
from solver_tasks.players.house import rookie
from solver_tasks.players.weak_positions import untidy_position
from tests.game.advisor.positions import opening, scribbled, seeded_deals, walk

# The hints of a dozen games take seconds to find.
pytestmark = pytest.mark.slow


class Said(NamedTuple):
    """A hint, with its plan as (foundation, height) places."""

    view: View
    move: str
    piles: list[list[tuple[int, int]]]
    turned: tuple[int, int] | None
    marks: tuple | None = None
    advice: advisor.Advice | None = None

    def line_for(self, foundation):
        return SEQUENCES[foundation][self.view.foundations[foundation] :]


def with_plan(view, move, labels):
    if not labels:
        return Said(view, move, [], None)
    assert "".join(STOCK_CARDS[slot] for slot in labels) == view.seen
    places = iter((slot // 12, slot % 12 + 1) for slot in labels)
    piles = [[] for _ in view.piles]
    for source, target in view.moves:
        card = next(places) if source == "s" else piles[PILES.index(source)].pop()
        if target in PILES:
            piles[PILES.index(target)].append(card)
    return Said(view, move, piles, next(places, None))


def reach(heights, piles):
    """How high the foundations get under a plan, given every card that is not in a pile."""
    heights, piles = list(heights), [list(pile) for pile in piles]
    for _ in range(48):
        for place in list(enumerate(heights)):
            holder = next((pile for pile in piles if place in pile), None)
            if place[1] < 13 and (holder is None or holder[-1] == place):
                heights[place[0]] += 1
                if holder:
                    holder.pop()
    return heights


@pytest.fixture(scope="module")
def hints():
    """By kind: each fact that a hint tells, and the reasons that gave way to an aside."""
    rng = random.Random(7)
    games = [walk(Position.start(deal), hint) for deal in seeded_deals(4)]
    games += [walk(Position.start(seeded_deals(1)[0], Level.PEEK), rookie)]
    games += [walk(untidy_position(rng, Level.CLASSIC), hint) for _ in range(5)]
    games += [walk(Position.start(seeded_deals(1)[0], Level.EXPERT), hint)]
    games += [walk(Position.start(deal, Level.EXPERT), rookie) for deal in seeded_deals(2, 1)]
    by_kind = defaultdict(list)
    for view in (position.view() for game in games for position in game):
        marks = scribbled(view, rng) if rng.random() < 0.1 else None
        player = advisor.shipped_advisor(view.level)
        move, line, _, table = player.decide(view, marks)
        advice = player.advise(view, marks)
        said = with_plan(view, move, line and line.plan)._replace(marks=marks, advice=advice)
        unsaid = [Explainer(view, table, line.plan, {}).reason(move)] if line else []
        for fact in {each["kind"]: each for each in (*unsaid, *advice.reason)}.values():
            by_kind[fact["kind"]].append((SimpleNamespace(**fact), said))
    return by_kind


COVERS = ("unwinds", "covers_king", "needed_sooner", "leaves_first")
PARKS = ("park", "king_at_bottom", "king_on_kings", "starts_pile", *COVERS)
PILE_PLAYS = ("empties_pile", "clears_pile", "opens_the_way", "uncovers")
HOLDS = ("keep_for", "leave_to", "wait_for_another")


def made(hints, *kinds):
    assert all(hints.get(kind) for kind in kinds), f"no hint told of one of {kinds}"
    return [pair for kind in kinds for pair in hints[kind]]


@pytest.fixture(scope="module")
def reasons(hints):
    return {(say(*said.advice.reason), said.view) for pairs in hints.values() for _, said in pairs}


def test_no_kind_of_reason_goes_unchecked():
    # test_locks.py and test_budgets.py build the positions for these.
    elsewhere = {"piles_locked", "not_proved"}
    here = re.findall(r'"(\w+)"', Path(__file__).read_text())
    assert set(SENTENCES) - elsewhere - set(here) == set()


def test_every_reason_is_under_twenty_words_and_calls_a_pile_a_pile(reasons):
    for reason, view in reasons:
        assert len(reason.split()) < 20, reason
        assert not re.search(r"(?<!pile )\b[A-D]\b", reason), reason
        assert set(re.findall(r"pile ([A-D])", reason)) <= set(view.level.piles.upper())


def test_a_card_is_said_to_have_a_twin_only_if_its_pile_has_one(hints):
    found = {
        (fact.card[1], said.view.piles[fact.pile].count(fact.card[0]) > 1)
        for fact, said in made(hints, *COVERS, "leave_to")
    }
    assert found == {(False, False), (True, True)}


def test_the_card_that_is_named_is_the_one_drawn(hints):
    for fact, said in made(hints, *COVERS, "lets_follow", "keep_for", "leave_to"):
        ((pile, depth),) = fact.cards
        assert (pile, said.view.piles[pile][depth]) == (fact.pile, fact.card[0])
        assert fact.kind == "leave_to" or depth == len(said.view.piles[pile]) - 1
    for fact, said in made(hints, "uncovers"):
        assert fact.cards == ((fact.pile, len(said.view.piles[fact.pile]) - 2),)
    for fact, said in made(hints, *HOLDS):
        assert said.advice.cards == getattr(fact, "cards", ())


def test_a_new_plan_names_real_changes(hints):
    for fact, said in made(hints, "new_plan"):
        for change, (pile, depth) in zip(fact.changes, fact.cards, strict=True):
            assert (change["card"][0], change["pile"]) == (said.view.piles[pile][depth], pile)
            assert change["was"] != change["foundation"] == said.advice.marks[pile][depth] - 1
            assert not said.marks or said.marks[pile][depth] in (None, change["was"] + 1)
    for fact, said in made(hints, "played_elsewhere"):
        assert said.move[0] == PILES[fact.cards[0][0]]
        assert said.move[1] != str(fact.foundation + 1)


def test_a_parked_card_keeps_its_plan_whole(hints):
    for fact, said in made(hints, *PARKS):
        assert (fact.rank, said.move) == (said.view.turned, "s" + PILES[fact.pile])
        assert said.turned[0] == fact.foundation
        piles = [
            [*pile, said.turned] if n == fact.pile else pile for n, pile in enumerate(said.piles)
        ]
        assert reach(said.view.foundations, piles) == [13] * 4


def test_a_pile_that_is_started_was_empty_and_a_king_on_kings_covers_no_other_card(hints):
    for fact, said in made(hints, "starts_pile", "king_at_bottom"):
        assert said.view.piles[fact.pile] == ""
        assert (fact.rank == "K") == (fact.kind == "king_at_bottom")
    for fact, said in made(hints, "king_on_kings"):
        assert set(said.view.piles[fact.pile]) == {fact.rank} == {"K"}


def test_a_covered_card_is_told_as_the_plan_has_it(hints):
    for fact, said in made(hints, *COVERS):
        assert said.piles[fact.pile][-1][0] == fact.covered_foundation
    assert {fact.card[0] for fact, _ in made(hints, "covers_king")} == {"K"}
    for fact, said in made(hints, "unwinds"):
        assert fact.rank + fact.between + fact.card[0] in said.line_for(fact.foundation)
    for fact, said in made(hints, "needed_sooner"):
        upper = said.line_for(fact.foundation).index(fact.rank)
        assert upper < said.line_for(fact.covered_foundation).index(fact.card[0])


def test_a_card_that_leaves_first_needs_nothing_from_its_pile(hints):
    for fact, said in made(hints, "leaves_first"):
        lid = (4, 0)  # no foundation takes it
        piles = [[*pile, lid] if n == fact.pile else pile for n, pile in enumerate(said.piles)]
        assert reach(said.view.foundations, piles)[fact.foundation] > said.turned[1]


def test_a_card_straight_home_names_a_real_follower(hints):
    for fact, said in made(hints, "straight_home", "lets_follow"):
        assert (fact.rank, said.move) == (said.view.turned, f"s{fact.foundation + 1}")
    for fact, said in made(hints, "lets_follow"):
        assert said.line_for(fact.foundation)[1] == fact.card[0]


def test_a_pile_play_is_the_move_advised_and_does_what_it_promises(hints):
    for fact, said in made(hints, *PILE_PLAYS):
        assert said.move == f"{PILES[fact.pile]}{fact.foundation + 1}"
        assert said.view.piles[fact.pile][-1] == fact.rank
    for fact, said in made(hints, "empties_pile", "clears_pile"):
        assert said.view.piles[fact.pile] == fact.rank
        assert (fact.kind == "clears_pile") == (said.view.turned is None)
    for fact, said in made(hints, "opens_the_way"):
        assert said.line_for(fact.foundation)[1] == fact.turned_rank == said.view.turned
    for fact, said in made(hints, "uncovers"):
        layout, goal = said.view.layout.move(said.move, None), fact.uncovered_foundation
        line = SEQUENCES[goal][layout.foundations[goal] :]
        assert layout.piles[fact.pile][-1] == fact.uncovered_rank == line[fact.distance]


def test_a_card_held_back_could_be_played_and_has_a_stand_in(hints):
    for fact, said in made(hints, *HOLDS):
        source = PILES[fact.pile] if fact.kind == "keep_for" else "s"
        assert f"{source}{fact.foundation + 1}" in said.view.card_moves
        assert said.line_for(fact.foundation)[0] == fact.rank
    for fact, said in made(hints, "keep_for"):
        assert fact.rank in said.line_for(fact.kept_foundation)[1:]
    for fact, said in made(hints, "leave_to"):
        assert (fact.foundation, said.view.foundations[fact.foundation]) in said.piles[fact.pile]
    for fact, said in made(hints, "wait_for_another"):
        assert said.view.unseen[fact.rank] > 0


def test_parking_a_playable_card_is_always_explained(hints):
    asides = made(hints, *HOLDS) + hints["can_wait"]
    explained = {said.view for fact, said in asides if fact.rank == said.view.turned}
    explained |= {said.view for _, said in hints["new_plan"]}
    parks = {said.view for _, said in made(hints, *PARKS)}
    assert {view for view in parks if view.turned in view.layout.needs} <= explained
    for fact, said in hints["can_wait"]:
        assert said.line_for(fact.foundation)[0] == fact.rank


def test_a_pile_kept_empty_stays_so_with_kings_to_come(hints):
    for fact, said in made(hints, "keeps_pile_empty"):
        assert said.view.layout.move(said.move, said.view.turned).piles[fact.pile] == ""
        assert fact.kings == 4 - said.view.seen.count("K") > 0


def test_no_safe_place_means_that_every_placement_locks(hints):
    def placements(position):
        for move in position.card_moves():
            following = position.play(move)
            yield from [following] if move[0] == "s" else placements(following)

    for _, said in made(hints, "no_safe_place"):
        position = opening(said.view.seen, " ".join(said.view.moves), said.view.level)
        assert all(advisor.find_lock(each.view()) for each in placements(position))


def test_a_move_without_its_reason_is_the_one_advised(hints):
    for fact, said in made(hints, "salvage", "instruction"):
        layout = said.view.layout
        assert fact.move == said.move
        assert layout.move(said.move, fact.rank) == layout.move(said.move, said.view.turned)
