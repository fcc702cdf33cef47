from collections import Counter
from statistics import mean

import pytest

from game.engine import STOCK_CARDS, InvalidDeal, Level
from solver_tasks.players import GRADES, grade
from solver_tasks.players.one_plan import ROOKIE
from tests.game.advisor.positions import seeded_deals


@pytest.mark.slow
@pytest.mark.parametrize("level", Level)
def test_every_grade_is_common_and_holds_for_another_weak_player(level):
    grades = {deal: grade(deal, level) for deal in seeded_deals(20)}
    counts = Counter(grades.values())
    assert all(1 <= counts[each] <= 9 for each in GRADES)
    easy, hard = (
        mean(ROOKIE.win_rate(deal, level, 20) for deal in grades if grades[deal] in band)
        for band in ((1, 2), (4, 5))
    )
    assert easy > 1.5 * hard


def test_a_grade_does_not_depend_on_what_was_graded_before():
    deals = seeded_deals(2)
    forwards = [grade(deal, Level.CLASSIC) for deal in deals]
    assert [grade(deal, Level.CLASSIC) for deal in reversed(deals)] == forwards[::-1]


def test_a_mistyped_deal_is_refused():
    with pytest.raises(InvalidDeal):
        grade(STOCK_CARDS[1:], Level.CLASSIC)
