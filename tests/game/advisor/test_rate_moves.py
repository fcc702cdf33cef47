import random

import pytest

from game import advisor
from game.engine import Level, Position
from solver_tasks.players.house import rookie
from solver_tasks.players.weak_positions import untidy_position
from tests.game.advisor.positions import LEVELS, endgames, most_home, opening, seeded_deals, walk


@pytest.mark.parametrize("level", LEVELS)
def test_every_card_move_is_rated_and_the_best_is_the_hint(level):
    for position in walk(Position.start(seeded_deals(1)[0], level), rookie):
        rates, advice = advisor.rate_moves(position.view()), advisor.advise(position.view())
        assert sorted(rates) == sorted(position.card_moves())
        assert max(rates.items(), key=lambda item: item[1]) == (advice.move, advice.chance)


def test_empty_piles_are_rated_alike():
    rates = advisor.rate_moves(opening("K9", "sb").view())
    assert rates["sa"] == rates["sc"] == rates["sd"]


def test_the_order_of_independent_moves_costs_nothing():
    # The 2 in pile A goes to the ones, before or after the king starts a pile.
    rates = advisor.rate_moves(opening("2K", "sa").view())
    assert rates["a1"] == pytest.approx(rates["sb"], abs=0.002)


def test_a_move_is_rated_zero_if_it_locks_the_piles():
    rng, locking = random.Random(6), []
    for _ in range(10):
        position = untidy_position(rng, Level.CLASSIC)
        rates = advisor.rate_moves(position.view())
        locking += [rates[move] for move in rates if advisor.find_lock(position.play(move).view())]
    assert set(locking) == {0}


def test_with_the_stock_out_the_rates_are_exact():
    for position in endgames(25, stock_left=0):
        for move, chance in advisor.rate_moves(position.view()).items():
            assert chance == (most_home(position.play(move).layout) == 52)
