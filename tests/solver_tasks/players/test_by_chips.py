import random

import pytest

from benchmarks.players.careless import careless
from benchmarks.players.coached import choose
from game.engine import Layout, Level, Position, Status
from game.engine.chips import chips_for, nearest
from solver_tasks.players.by_chips import play_by_chips, slipping
from tests.game.advisor.positions import opening, seeded_deals


def piles_picked(pick, turned):
    view = opening(turned)._replace(layout=Layout(piles=("Q", "J", "", ""))).view()
    chips = chips_for(view, ((1,), (1,), (), ()))
    return [pick(view, chips).pile for _ in range(300)]


def test_the_stars_win_most_deals_and_any_chip_does_not():
    def wins(pick):
        return sum(play_by_chips(deal, pick=pick).status is Status.WON for deal in seeded_deals(40))

    assert wins(nearest) >= 32
    assert wins(slipping(1, random.Random(0))) <= 22


def test_slips_come_at_their_rate_and_leave_the_kings_their_pile():
    pick = slipping(0.25, random.Random(0))
    piles = piles_picked(pick, "9")
    assert set(piles) == {0, 1, 2}
    # One slip in three lands on the star all the same.
    assert piles.count(2) / len(piles) == pytest.approx(1 - 0.25 * 2 / 3, abs=0.06)
    assert set(piles_picked(pick, "K")) == {3}


def test_careless_slips_do_not():
    pick = careless(0.25, random.Random(0))
    assert set(piles_picked(pick, "9")) == {0, 1, 2, 3}
    assert set(piles_picked(pick, "K")) > {3}


def test_it_makes_no_use_of_peeks_card_so_both_levels_share_their_grades():
    for deal in seeded_deals(3):
        assert play_by_chips(deal, Level.PEEK).moves == play_by_chips(deal).moves


@pytest.mark.parametrize("seed", range(4))
def test_the_coached_model_has_a_legal_move_after_any_play_and_any_marks(seed):
    rng, position = random.Random(seed), Position.start(seeded_deals(1, seed)[0])
    while moves := position.card_moves():
        view = position.view()
        marks = tuple(tuple(rng.choice([None, 1, 2, 3, 4]) for _ in pile) for pile in view.piles)
        choice = choose(view, marks)
        after = position.play(choice.move)
        assert list(map(len, choice.marks_after)) == list(map(len, after.layout.piles))
        position = rng.choice([after, position.play(rng.choice(moves))])
