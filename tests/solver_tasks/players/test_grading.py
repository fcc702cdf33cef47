import random
from statistics import mean

import pytest

from game.engine import STOCK_CARDS, InvalidDeal, Level, Status, shuffled_deal
from solver_tasks.players import GRADES, grade, grading
from solver_tasks.players.by_chips import play_by_chips, slipping
from tests.game.advisor.positions import seeded_deals


def wins_on_fresh_slips(level, wanted):
    """On the first four deals of a grade."""
    rng, found = random.Random(wanted), []
    while len(found) < 4:
        if grade(deal := shuffled_deal(rng), level, [wanted]):
            found.append(deal)
    pick = slipping(0.25, rng)
    return mean(play_by_chips(deal, level, pick).status is Status.WON for deal in found * 20)


@pytest.mark.slow
def test_a_player_who_slips_wins_gentle_deals_and_loses_fiendish_ones():
    assert wins_on_fresh_slips(Level.CLASSIC, 1) >= 0.9
    assert wins_on_fresh_slips(Level.CLASSIC, 5) <= 0.35


@pytest.mark.slow
def test_expert_has_every_grade():
    for wanted in GRADES:
        assert any(grade(deal, Level.EXPERT, [wanted]) for deal in seeded_deals(30))


def test_a_grade_repeats_whatever_was_graded_before_and_whichever_are_wanted(monkeypatch):
    # With so few games, other slips would give other grades.
    monkeypatch.setattr(grading, "GAMES", 4)
    grades = {deal: grade(deal, Level.CLASSIC) for deal in seeded_deals(8)}
    assert len(set(grades.values()) - {None}) > 2
    for deal, first in reversed(grades.items()):
        assert grade(deal, Level.CLASSIC) == first
        assert grade(deal, Level.CLASSIC, set(GRADES) - {first}) is None


def test_a_deal_that_is_plainly_of_another_grade_costs_few_games(monkeypatch):
    games = []
    monkeypatch.setattr(
        grading, "play_by_chips", lambda *game: games.append(game) or play_by_chips(*game)
    )
    passed_over = [deal for deal in seeded_deals(10) if not grade(deal, Level.CLASSIC, [5])]
    played = sum(deal in passed_over for deal, *_ in games)
    assert 0 < played < len(passed_over) * grading.GAMES / 5


def test_a_mistyped_deal_is_refused():
    with pytest.raises(InvalidDeal):
        grade(STOCK_CARDS[1:], Level.CLASSIC)
