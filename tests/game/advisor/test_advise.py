import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from game import advisor
from game.advisor.advisor import Advisor
from game.advisor.version import weights_file
from game.engine import STOCK_CARDS, Level, Position, Status
from solver_tasks.players import play_advisor
from solver_tasks.players.baseline import by_rank_range
from solver_tasks.players.playing import play_deal, play_out
from solver_tasks.players.weak_positions import untidy_position
from tests.game.advisor.positions import LEVELS, endgames, most_home, opening, seeded_deals, walk


def hint(view):
    return advisor.advise(view).move


def fresh_advisor():
    return Advisor(advisor.shipped_advisor().model)


@pytest.mark.slow
@pytest.mark.parametrize(("level", "games"), [(Level.CLASSIC, 12), (Level.PEEK, 4)])
def test_it_wins_nearly_every_deal(level, games):
    ends = [play_advisor(deal, level).status for deal in seeded_deals(games)]
    assert ends.count(Status.WON) >= games - 1


def test_the_answer_does_not_depend_on_what_was_asked_before():
    views = [each.view() for each in walk(Position.start(seeded_deals(1, 3)[0]), hint)][::9]
    assert [fresh_advisor().advise(view) for view in views] == list(map(advisor.advise, views))


def test_threads_get_the_answers_that_one_thread_gets():
    rng = random.Random(1)
    views = [untidy_position(rng, Level.CLASSIC).view() for _ in range(5)] * 2
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(fresh_advisor().advise, views))
    assert answers == list(map(advisor.advise, views))


def test_the_peeked_card_changes_some_hints():
    classic = [each.view() for each in walk(Position.start(seeded_deals(1)[0]), hint)]
    deal = classic[-1].seen
    peek = [Position.start(deal, Level.PEEK).play_all(view.moves).view() for view in classic]
    assert list(map(hint, peek)) != list(map(hint, classic))


@pytest.mark.parametrize("level", LEVELS)
def test_every_position_of_random_play_gets_a_legal_move(level):
    rng = random.Random(2)
    for deal in seeded_deals(1 if level.rules.advanced else 2, 2):
        for position in walk(Position.start(deal, level), lambda view: rng.choice(view.card_moves)):
            advice = advisor.advise(position.view())
            assert advice.move in position.card_moves()
            assert 1 <= len(advice.reason) <= 2
            assert 0 <= advice.chance <= 1


def test_it_refuses_when_no_card_can_move():
    ended = play_deal(seeded_deals(1)[0], Level.CLASSIC, by_rank_range)
    with pytest.raises(ValueError, match="No card can move"):
        advisor.advise(ended.view())
    assert advisor.rate_moves(ended.view()) == {}


@pytest.mark.parametrize("stock_left", [0, 1])
def test_it_plays_exactly_once_every_card_is_known(stock_left):
    best = []
    for position in endgames(25, stock_left):
        best.append(most_home(position.layout, position.deal[position.placed :]))
        assert play_out(position, hint).layout.home == best[-1]
        if position.card_moves():
            assert advisor.advise(position.view()).chance == (best[-1] == 52)
    assert min(best) < max(best) == 52


def test_in_a_locked_game_it_brings_more_cards_home_than_the_baseline():
    def home(policy):
        return sum(play_out(position, policy).layout.home for position in locked)

    games = [walk(Position.start(deal), by_rank_range) for deal in seeded_deals(12, 4)]
    locks = [[each for each in game if advisor.find_lock(each.view())] for game in games]
    locked = [positions[0] for positions in locks if positions]
    assert home(hint) > home(by_rank_range)


def test_it_takes_the_bonus_when_the_win_is_safe():
    position = Position.start(STOCK_CARDS).play_all(f"s{n}" for n in "123" for _ in range(12))
    assert play_out(position, hint).score().total == 1000


def test_a_king_that_turns_first_starts_a_pile():
    assert hint(opening("K").view()) == "sa"


def test_the_chance_rises_with_the_estimate():
    model = advisor.shipped_advisor().model
    estimates = [1e-6, 1e-4, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 0.9999, 1 - 1e-8]
    for placed in range(1, 48):
        for peeking in (False, True):
            chances = [model.chance(each, placed, peeking=peeking) for each in estimates]
            assert chances == sorted(chances)


def test_the_weights_are_small():
    assert weights_file("classic").stat().st_size < 5_000_000


def test_importing_the_search_packages_loads_neither_numba_nor_django():
    script = (
        "import sys, game.advisor\n"
        "from solver_tasks import players, solver\n"
        "print([name for name in ('numba', 'numpy', 'django') if name in sys.modules])"
    )
    root = Path(advisor.__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True) == "[]\n"
