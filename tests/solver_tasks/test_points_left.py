"""The bonuses that a review says a won game passed up."""

import pytest

from game import advisor
from game.engine import PILES, STOCK, Level, Position
from game.engine.lines import standing_steps
from game.study import reviews
from solver_tasks.review.points_left import MOST_RISK, MOST_SHOWN, points_left
from tests.game.advisor.positions import LEVELS
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal
from tests.support.studied_games import planted_blunder, work_off_reviews


def won_steps(seed, level=Level.CLASSIC):
    cards, moves, _, _ = planted_blunder(seed, level)
    return standing_steps(Position.start(cards, level), moves)


@pytest.mark.parametrize("level", LEVELS)
def test_each_line_takes_a_parked_card_straight_home_and_locks_nothing(level):
    games = [won_steps(seed, level) for seed in range(1 if level.rules.advanced else 2)]
    found = [(steps, missed) for steps in games for missed in points_left(steps)]
    assert 0 < len(found) <= MOST_SHOWN * len(games)
    for steps, missed in found:
        made = steps[missed.number - 1]
        placed = next(step for step in steps if step.after.placed == missed.card)
        taken = made.before.play_all(missed.line)
        assert placed.move[1] in PILES
        assert missed.line[0] != made.move
        assert (taken.placed, missed.line[-1][0]) == (missed.card, STOCK)
        assert taken.score().direct == placed.after.score().direct + 1
        assert advisor.check_lock(taken.view()) == "free"
        assert 0 <= missed.risk <= MOST_RISK


def test_moves_made_in_another_game_are_not_named():
    steps = won_steps(0)
    first = points_left(steps)[0].number
    assert all(missed.number > first for missed in points_left(steps, inherited=first))


def test_only_a_won_games_review_has_points_left(ann, bob, requested_tasks):
    cards, solution, _, _ = planted_blunder()
    deal = make_deal(cards=cards, solution=solution)
    games = finish(ann, deal), finish(bob, deal, 40)
    for game in games:
        reviews.ask_for(game)
    work_off_reviews()
    won, lost = (signed_in(ann).get(f"/api/v1/games/{game.pk}/review").json() for game in games)
    assert {missed["points"] for missed in won["points_left"]} == {5}
    assert lost["points_left"] == []
