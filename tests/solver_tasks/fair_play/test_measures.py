import math
import random

import pytest

from benchmarks.fair_play_players import Planner, reckless_scout, with_own_habits
from game.deals.forgiving_stocks import STOCKS
from game.engine import STOCK_CARDS, Level, Position, shuffled_deal
from game.engine.lines import standing_steps
from solver_tasks.fair_play.measures import Measures, foresight, measure
from solver_tasks.fair_play.measures.signs import signs
from solver_tasks.players import play_advisor
from solver_tasks.players.by_chips import play_by_chips
from solver_tasks.players.house import play_for_points
from tests.game.advisor.positions import seeded_deals
from tests.support.deals import winnable_deal


def measured(play, games, level=Level.CLASSIC):
    rng = random.Random(0)
    starts = [Position.start(shuffled_deal(rng), level) for _ in range(games)]
    return [measure(start, play(start.deal, level, rng).moves, ()) for start in starts]


@pytest.mark.parametrize("level", [level for level in Level if not level.rules.peeks])
def test_swapping_piles_does_not_hide_the_solvers_line(level):
    cards, line = winnable_deal(1, level)
    swapped = [move.translate(str.maketrans("abc", "cab")) for move in line]
    measures = measure(Position.start(cards, level), swapped, line)
    assert "48 of 48 cards" in signs([measures])[0]


@pytest.mark.slow
def test_a_copier_is_flagged_and_as_strong_a_player_with_other_habits_is_not():
    copier = measured(lambda deal, level, rng: play_advisor(deal, level), 5)
    assert "chose the advisor's" in " ".join(signs(copier))
    assert signs(measured(with_own_habits, 3)) == []


@pytest.mark.slow
def test_a_copier_of_the_advisor_for_points_is_flagged():
    copier = measured(lambda deal, level, rng: play_for_points(deal, level), 5)
    assert "chose Points Bot's" in " ".join(signs(copier))


@pytest.mark.slow
def test_a_copier_on_expert_is_held_against_the_advisor_for_three_piles():
    [game] = measured(lambda deal, level, rng: play_advisor(deal, level), 1, Level.EXPERT)
    assert game.as_advisor == game.free_choices > 0


@pytest.mark.slow
def test_a_scout_with_a_line_of_their_own_is_flagged():
    assert "Took risks" in " ".join(signs(measured(reckless_scout, 10)))


@pytest.mark.parametrize("level", [level for level in Level if not level.rules.peeks])
@pytest.mark.parametrize("luck_of", [foresight.with_bad_cards, foresight.with_home_cards])
def test_a_bet_is_fair_over_every_card_that_could_come_next(luck_of, level):
    rng = random.Random(3)
    cards = shuffled_deal(rng)
    steps = standing_steps(Position.start(cards, level), Planner(1.0)(cards, level, rng).moves)
    moves = next(step.after.moves for step in steps if step.after.placed == 12)
    seen, unseen = cards[:12], cards[12:]
    lucks = []
    for turn in range(len(unseen)):
        start = Position.start(seen + unseen[turn:] + unseen[:turn], level)
        lucks.append(luck_of(standing_steps(start, moves)[-1:]))
    assert len({luck.log_winnings for luck in lucks}) > 1
    assert sum(math.exp(luck.log_winnings) for luck in lucks) == pytest.approx(len(unseen))
    assert sum(luck.came for luck in lucks) == pytest.approx(sum(luck.due for luck in lucks))


def test_the_stars_line_is_no_evidence_however_lucky_and_though_the_solver_shares_it():
    start, line = Position.start(STOCKS[0]), play_by_chips(STOCKS[0]).moves
    assert measure(start, line, line) == Measures(cards=48)
    assert signs([measure(start, line[:20], line)] * 30) == []


def test_a_game_is_measured_whole_once_it_leaves_the_stars():
    start, line = Position.start(STOCK_CARDS), play_by_chips(STOCK_CARDS).moves
    measures = measure(start, [*line[:10], "sa"], line)
    assert measures.as_solver == 10
    assert measures.home_cards > 0


def test_cards_placed_after_the_chips_ran_out_are_measured():
    stuck = next(game for game in map(play_by_chips, seeded_deals(40)) if game.turned)
    moves = [*stuck.moves, "sa"]
    assert measure(Position.start(stuck.deal), moves, moves).as_solver == 1


def test_luck_in_the_few_games_that_reach_the_top_is_no_sign():
    lucky = Measures(cards=48, home_luck=1.5)
    assert signs([lucky] * 10)
    assert not signs([lucky, None, None] * 10)


def test_old_games_neither_hide_cheating_nor_flag_an_honest_game():
    copied, own = Measures(free_choices=16, as_advisor=16), Measures(free_choices=2)
    assert signs([copied] * 4 + [own] * 20)
    assert not signs([own] + [copied] * 20)


@pytest.mark.parametrize("moves", [[], ["resign"], ["sa"] * 48])
def test_a_game_that_was_hardly_played_shows_nothing(moves):
    cards, line = winnable_deal(2)
    assert signs([measure(Position.start(cards), moves, line)]) == []
