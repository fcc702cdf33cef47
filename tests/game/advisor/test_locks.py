import random
import re

import pytest

from game import advisor
from game.advisor.encoding import replay
from game.advisor.proving import locks
from game.advisor.proving.prover import Prover
from game.engine import PILES, Level, Position
from game.wording import say
from game.wording.names import rank_name
from solver_tasks.players.baseline import by_rank_range
from tests.game.advisor.positions import can_clear, endgames, only, opening, seeded_deals, walk

# Each foundation takes its queen before its king, so four kings cannot all lie on a queen.
KINGS_ON_A_QUEEN = ("QKKKK", "sa sa sa sa sa")
on_both_tables = pytest.mark.parametrize("level", [Level.CLASSIC, Level.EXPERT])


@on_both_tables
def test_a_lock_is_found_exactly_when_brute_force_cannot_clear_the_piles(level):
    positions = list(endgames(40, stock_left=5, level=level))
    locked = [advisor.find_lock(position.view()) is not None for position in positions]
    assert locked == [not can_clear(position.layout) for position in positions]
    assert set(locked) == {False, True}


@on_both_tables
def test_the_cards_named_are_locked_by_themselves_and_none_is_spare(level):
    positions = endgames(20, stock_left=5, level=level)
    locks = [(each.layout, advisor.find_lock(each.view())) for each in positions]
    locks = [(layout, set(lock.cards)) for layout, lock in locks if lock]
    assert locks
    for layout, cards in locks:
        assert not can_clear(only(layout, cards))
        assert all(can_clear(only(layout, cards - {card})) for card in cards)


def test_the_reason_names_the_cards():
    lock = advisor.find_lock(opening(*KINGS_ON_A_QUEEN).view())
    assert lock.cards == tuple((0, depth) for depth in range(5))
    assert say(lock.reason) == "At least one king on pile A must wait for the queen under it."


def test_a_reason_is_short_and_names_only_what_is_to_blame():
    rng, locks = random.Random(1), set()
    for number, deal in enumerate(seeded_deals(40)):
        level = Level.CLASSIC if number % 4 else Level.EXPERT
        game = walk(Position.start(deal, level), lambda view: rng.choice(view.card_moves))
        for view in [position.view() for position in game][20::4]:
            if lock := advisor.find_lock(view):
                locks.add(reason := say(lock.reason))
                assert len(reason.split()) < 20
                piles = {PILES[pile].upper() for pile, _ in lock.cards}
                assert set(re.findall(r"\b[A-D]\b", reason)) == piles
                ranks = {rank_name(view.piles[pile][depth]) for pile, depth in lock.cards}
                named = set(re.findall(r"\b(\d+|ace|jack|queen|king)\b", reason))
                assert named in (ranks, set())
    assert len(locks) > 40


def test_three_kings_on_a_queen_are_not_a_lock():
    assert advisor.find_lock(opening("QKKK", "sa sa sa sa").view()) is None


def test_a_hint_in_a_locked_game_says_so():
    view = opening(*KINGS_ON_A_QUEEN).view()
    advice = advisor.advise(view)
    assert (advice.chance, advice.locked) == (0, advisor.find_lock(view).cards)
    assert advice.reason[0]["kind"] == "piles_locked"
    assert advice.cards == advice.locked


def test_a_lock_stays_as_the_game_goes_on():
    game = walk(Position.start(seeded_deals(1)[0]), by_rank_range)
    locked = [advisor.find_lock(position.view()) is not None for position in game]
    assert locked == sorted(locked)
    assert locked[-1]


def test_a_lock_made_by_a_pile_play_points_to_undo():
    following = [
        position.play(move)
        for position in endgames(60, stock_left=5)
        if can_clear(position.layout)
        for move in position.layout.card_moves(None)
    ]
    spoiled = [position.view() for position in following if not can_clear(position.layout)]
    assert spoiled
    for view in spoiled:
        assert advisor.find_lock(view).undo_helps
        assert advisor.advise(view).reason[-1]["kind"] == "undo_or_salvage"
    assert not advisor.find_lock(opening(*KINGS_ON_A_QUEEN).view()).undo_helps


def test_undo_is_ruled_out_only_by_a_proof(monkeypatch):
    history, table = replay(opening("QKKKK2", "sa sa sa sa sa sb b1").view())
    assert not locks.check_lock(history[-1], table).undo_helps

    class OutOfStepsBeforeThePlay(Prover):
        def search(self, searched, *rest):
            if searched == history[-1]:
                self.steps_left = 0
            return super().search(searched, *rest)

    monkeypatch.setattr(locks, "Prover", OutOfStepsBeforeThePlay)
    assert locks.check_lock(history[-1], table).undo_helps
