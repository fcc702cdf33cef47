"""Every claim of every hint along many games, checked against the position and the plan."""

import random
from collections import defaultdict
from typing import NamedTuple

import pytest

from game import advisor
from game.advisor import claims
from game.engine import PILES, SEQUENCES, STOCK_CARDS, Level, Position, View
from solver_tasks.players.house import advisor as hint
from solver_tasks.players.house import rookie
from solver_tasks.players.untidy import untidy_position
from tests.game.advisor.positions import opening, seeded_deals, walk


class Said(NamedTuple):
    """A hint, with its plan as (foundation, height) places."""

    view: View
    move: str
    piles: list[list[tuple[int, int]]]
    turned: tuple[int, int] | None

    def line_for(self, foundation):
        return SEQUENCES[foundation][self.view.foundations[foundation] :]


def with_plan(view, move, labels):
    if not labels:
        return Said(view, move, [], None)
    assert "".join(STOCK_CARDS[slot] for slot in labels) == view.seen
    places = iter((slot // 12, slot % 12 + 1) for slot in labels)
    piles = [[], [], [], []]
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
    rng, player = random.Random(7), advisor.shipped_advisor()
    games = [walk(Position.start(deal), hint) for deal in seeded_deals(8)]
    games += [walk(Position.start(deal, Level.PEEK), rookie) for deal in seeded_deals(3)]
    games += [walk(untidy_position(rng, Level.CLASSIC), hint) for _ in range(12)]
    by_kind = defaultdict(list)
    for view in (position.view() for game in games for position in game):
        decision = player.decide(view)
        said = with_plan(view, decision.move, player.labels(decision))
        for claim in player.explain(view, decision):
            by_kind[type(claim)].append((claim, said))
    return by_kind


def made(hints, kind):
    found = [pair for each, pairs in hints.items() if issubclass(each, kind) for pair in pairs]
    assert found, f"no hint made a claim of {kind.__name__}"
    return found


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
        position = opening(said.view.seen, " ".join(said.view.moves))
        assert all(advisor.find_lock(each.view()) for each in placements(position))


def test_a_lost_game_is_told_the_move_that_is_advised(hints):
    for claim, said in made(hints, claims.Salvages):
        assert claim.move == said.move
        assert said.view.layout.move(said.move, claim.rank) == said.view.layout.move(
            said.move, said.view.turned
        )


@pytest.mark.parametrize(
    ("claim", "sentence"),
    [
        (
            claims.Unwinds("7", 1, 2, "T", 2, between=""),
            "Put the 7 on the 10 in pile B: the threes need 7 and then 10, "
            "so these two come off in order.",
        ),
        (
            claims.HoldsBack("8", None, 3, 0, None, stand_in_is_turned=False),
            "The fours would take it now, but save it for the ones "
            "and give the fours another 8 that is still to come.",
        ),
        (
            claims.Uncovers("A", 3, 1, "Q", 0, distance=2),
            "Play the ace from pile D to the twos: that uncovers the queen, "
            "third in line for the ones.",
        ),
    ],
)
def test_claims_read_as_sentences(claim, sentence):
    assert claim.sentence() == sentence
