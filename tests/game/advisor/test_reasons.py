"""Every claim of every hint along many games, checked against the position and the plan."""

import random
import re
from collections import defaultdict
from typing import NamedTuple

import pytest

from game import advisor
from game.advisor import claims
from game.engine import PILES, SEQUENCES, STOCK_CARDS, Level, Position, View
from solver_tasks.players.house import advisor as hint
from solver_tasks.players.house import rookie
from solver_tasks.players.untidy import untidy_position
from tests.game.advisor.positions import opening, scribbled, seeded_deals, walk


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
    rng = random.Random(7)
    games = [walk(Position.start(deal), hint) for deal in seeded_deals(8)]
    games += [walk(Position.start(deal, Level.PEEK), rookie) for deal in seeded_deals(3)]
    games += [walk(untidy_position(rng, Level.CLASSIC), hint) for _ in range(12)]
    games += [walk(Position.start(deal, Level.EXPERT), hint) for deal in seeded_deals(2)]
    games += [walk(Position.start(deal, Level.EXPERT), rookie) for deal in seeded_deals(2, 1)]
    by_kind = defaultdict(list)
    for view in (position.view() for game in games for position in game):
        marks = scribbled(view, rng) if rng.random() < 0.1 else None
        player = advisor.shipped_advisor(view.level)
        decision = player.decide(view, marks)
        advice = player.advise(view, marks)
        said = with_plan(view, decision.move, player.labels(decision))._replace(
            marks=marks, advice=advice
        )
        for claim in player.explain(view, decision, marks):
            by_kind[type(claim)].append((claim, said))
    return by_kind


def made(hints, kind):
    found = [pair for each, pairs in hints.items() if issubclass(each, kind) for pair in pairs]
    assert found, f"no hint made a claim of {kind.__name__}"
    return found


def test_every_reason_is_under_twenty_words_and_calls_a_pile_a_pile(hints):
    for _, said in made(hints, object):
        assert len(said.advice.reason.split()) < 20, said.advice.reason
        assert not re.search(r"(?<!pile )\b[A-D]\b", said.advice.reason), said.advice.reason
        assert set(re.findall(r"pile ([A-D])", said.advice.reason)) <= set(
            said.view.level.piles.upper()
        )


def test_the_cards_drawn_are_those_that_are_spoken_of(hints):
    def drawn(claim, said):
        return "".join(said.view.piles[pile][depth] for pile, depth in claim.cards)

    for claim, said in made(hints, claims.Cover):
        assert claim.cards == ((claim.pile, len(said.view.piles[claim.pile]) - 1),)
    for claim, said in made(hints, claims.Uncovers):
        assert claim.cards == ((claim.pile, len(said.view.piles[claim.pile]) - 2),)
    for claim, said in made(hints, claims.StraightHome):
        assert drawn(claim, said) == (claim.follower or "")
    for claim, said in made(hints, claims.HoldsBack):
        on_a_pile = (claim.pile, claim.stand_in_pile) != (None, None)
        assert drawn(claim, said) == claim.rank * on_a_pile
        assert said.advice.cards == claim.cards


def test_a_new_plan_names_real_changes(hints):
    for claim, said in made(hints, claims.NewPlan):
        for change, (pile, depth) in zip(claim.changes, claim.cards, strict=True):
            assert (change.rank, change.pile) == (said.view.piles[pile][depth], pile)
            assert change.was != change.now == said.advice.marks[pile][depth] - 1
            assert not said.marks or said.marks[pile][depth] in (None, change.was + 1)
        if claim.being_played:
            assert said.move == f"{PILES[change.pile]}{change.now + 1}"


def test_a_parked_card_keeps_its_plan_whole(hints):
    for claim, said in made(hints, claims.Park):
        assert (claim.rank, said.move) == (said.view.turned, "s" + PILES[claim.pile])
        assert said.turned[0] == claim.foundation
        piles = [
            [*pile, said.turned] if n == claim.pile else pile for n, pile in enumerate(said.piles)
        ]
        assert reach(said.view.foundations, piles) == [13] * 4


def test_a_king_at_the_bottom_covers_only_kings(hints):
    for claim, said in made(hints, claims.KingAtBottom):
        assert said.view.piles[claim.pile] + claim.rank == "K" * (claim.kings_below + 1)


def test_a_started_pile_was_empty(hints):
    for claim, said in made(hints, claims.StartsPile):
        assert said.view.piles[claim.pile] == ""
        assert said.line_for(claim.foundation)[claim.distance] == claim.rank


def test_the_covered_card_is_the_top_of_the_pile(hints):
    for claim, said in made(hints, claims.Cover):
        assert said.view.piles[claim.pile][-1] == claim.covered
        assert said.piles[claim.pile][-1][0] == claim.covered_for
    assert {claim.covered for claim, _ in made(hints, claims.CoversKing)} == {"K"}


def test_cards_that_unwind_are_in_their_foundations_order(hints):
    for claim, said in made(hints, claims.Unwinds):
        assert claim.rank + claim.between + claim.covered in said.line_for(claim.foundation)


def test_a_card_needed_sooner_is_nearer_the_front_of_its_line(hints):
    for claim, said in made(hints, claims.NeededSooner):
        upper = said.line_for(claim.foundation).index(claim.rank)
        lower = said.line_for(claim.covered_for).index(claim.covered)
        assert claim.distance == upper < lower == claim.covered_distance


def test_a_card_that_leaves_first_needs_nothing_from_its_pile(hints):
    for claim, said in made(hints, claims.LeavesFirst):
        lid = (4, 0)  # no foundation takes it
        piles = [[*pile, lid] if n == claim.pile else pile for n, pile in enumerate(said.piles)]
        assert reach(said.view.foundations, piles)[claim.foundation] > said.turned[1]


def test_a_card_straight_home_names_a_real_follower(hints):
    for claim, said in made(hints, claims.StraightHome):
        assert (claim.rank, said.move) == (said.view.turned, f"s{claim.foundation + 1}")
        if claim.follower:
            assert said.line_for(claim.foundation)[1] == claim.follower
            assert claim.follower in [pile[-1:] for pile in said.view.piles]


def test_a_pile_play_is_the_move_advised(hints):
    for claim, said in made(hints, claims.PilePlay):
        assert said.move == f"{PILES[claim.pile]}{claim.foundation + 1}"
        assert said.view.piles[claim.pile][-1] == claim.rank


def test_a_pile_play_does_what_it_promises(hints):
    for claim, said in made(hints, claims.EmptiesPile):
        assert said.view.piles[claim.pile] == claim.rank
        assert claim.stock_is_out == (said.view.turned is None)
    for claim, said in made(hints, claims.OpensTheWay):
        assert said.line_for(claim.foundation)[1] == claim.turned == said.view.turned
    for claim, said in made(hints, claims.Uncovers):
        layout = said.view.layout.move(said.move, None)
        line = SEQUENCES[claim.uncovered_for][layout.foundations[claim.uncovered_for] :]
        assert layout.piles[claim.pile][-1] == claim.uncovered == line[claim.distance]


def test_a_card_held_back_could_be_played_and_has_a_stand_in(hints):
    for claim, said in made(hints, claims.HoldsBack):
        source = "s" if claim.pile is None else PILES[claim.pile]
        assert f"{source}{claim.foundation + 1}" in said.view.card_moves
        assert said.line_for(claim.foundation)[0] == claim.rank
        assert claim.rank in said.line_for(claim.kept_for)[1:]
        wanted = claim.foundation, said.view.foundations[claim.foundation]
        if claim.stand_in_is_turned:
            assert said.turned == wanted
        elif claim.stand_in_pile is None:
            assert said.view.unseen[claim.rank] > 0
        else:
            assert wanted in said.piles[claim.stand_in_pile]


def test_parking_a_playable_card_is_always_explained(hints):
    asides = hints[claims.HoldsBack] + hints[claims.CanWait]
    explained = {said.view for claim, said in asides if claim.rank == said.view.turned}
    parks = {said.view for _, said in made(hints, claims.Park)}
    explained |= {said.view for _, said in hints[claims.NewPlan]}
    assert {view for view in parks if view.turned in view.layout.needs} <= explained
    for claim, said in hints[claims.CanWait]:
        assert said.line_for(claim.foundation)[0] == claim.rank


def test_a_pile_kept_free_stays_empty_with_kings_to_come(hints):
    for claim, said in made(hints, claims.KeepsPileFree):
        assert said.view.layout.move(said.move, said.view.turned).piles[claim.pile] == ""
        assert claim.kings_to_come == 4 - said.view.seen.count("K") > 0


def test_no_safe_place_means_that_every_placement_locks(hints):
    def placements(position):
        for move in position.card_moves():
            following = position.play(move)
            yield from [following] if move[0] == "s" else placements(following)

    for _, said in made(hints, claims.NoSafePlace):
        position = opening(said.view.seen, " ".join(said.view.moves), said.view.level)
        assert all(advisor.find_lock(each.view()) for each in placements(position))


def test_a_lost_game_is_told_the_move_that_is_advised(hints):
    for claim, said in made(hints, claims.Salvages):
        assert claim.move == said.move
        assert said.view.layout.move(said.move, claim.rank) == said.view.layout.move(
            said.move, said.view.turned
        )


def new_plan(*changes):
    return claims.NewPlan(tuple(claims.Change(*change) for change in changes))


@pytest.mark.parametrize(
    ("claim", "sentence"),
    [
        (
            claims.Unwinds("7", 1, 2, "T", 2, between=""),
            "Put the 7 on pile B: +3 needs it just before the 10, so they come off in order.",
        ),
        (
            claims.HoldsBack("8", None, 3, 0, None, stand_in_is_turned=False),
            "Let +4 wait for another 8, still to come.",
        ),
        (
            claims.Uncovers("A", 3, 1, "Q", 0, distance=2),
            "Play the ace from pile D to +2: that uncovers the queen, third in line for +1.",
        ),
        (new_plan(("9", 1, 3, 1)), "New plan: the 9 on pile B is now for +2."),
        (new_plan(("9", 1, 3, 1), ("9", 2, 1, 3)), "New plan: the 9s on pile B and pile C swap."),
        (new_plan(("9", 1, 3, 1), ("9", 2, 1, 0)), "New plan: two 9s change foundations."),
        (new_plan(("9", 1, 3, 1), ("J", 2, 1, 0)), "New plan: the 9 for +2, the jack for +1."),
        (
            new_plan(*((rank, 0, 0, 1) for rank in "56778K")),
            "New plan: the 5, 6, 7s, 8 and king change foundations.",
        ),
        (
            new_plan(*((rank, 0, 0, 1) for rank in "56789K")),
            "New plan: 6 cards change foundations.",
        ),
    ],
)
def test_claims_read_as_sentences(claim, sentence):
    assert claim.sentence() == sentence
