import pytest

from benchmarks.players.habits import RULES, bound_by, tally_habits
from game.engine import Position
from tests.game.advisor.positions import seeded_deals, walk


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_bound_advisor_keeps_its_rule(rule):
    policy = bound_by(rule)
    views = [each.view() for each in walk(Position.start(seeded_deals(1)[0]), policy)]
    assert all(rule(view, policy(view)) for view in views)
    assert not all(rule(view, move) for view in views for move in view.card_moves)


def test_a_habit_is_counted_once_for_each_occasion():
    assert len(tally_habits(seeded_deals(3))["first king finds an empty pile"]) == 3
