import random

import pytest

from config.celery import START_UP_JOBS
from game.engine import Level, Position, clashes, read_marks
from game.engine.chips import next_move
from game.models import Deal
from game.puzzles.answers import answers_of, verdict
from game.puzzles.marks import keeps_marks
from game.puzzles.models import Puzzle, Try
from game.service import queues
from solver_tasks import tasks
from solver_tasks.players.house import rookie
from solver_tasks.puzzles import finding, supply
from solver_tasks.puzzles.exact import exact_chances
from tests.support.deals import winnable_deal
from tests.support.puzzles import every_puzzle, make_puzzle, true_chance

# They share the puzzles of several games, which take seconds to find.
pytestmark = pytest.mark.slow


def test_every_move_is_about_as_good_as_the_best_or_far_worse():
    for puzzle in every_puzzle():
        answers = answers_of(puzzle)
        assert sorted(answers) == sorted(puzzle.view.card_moves)
        best = max(each.chance for each in answers.values())
        for each in answers.values():
            behind = best - each.chance
            assert behind <= finding.AS_GOOD if each.accepted else behind >= finding.FAR_WORSE


def test_a_plain_search_repeats_the_proofs_of_small_puzzles():
    proved = [each for each in every_puzzle() if each.proof != Puzzle.Proof.ESTIMATE]
    for puzzle in sorted(proved, key=lambda each: each.view.stock)[:3]:
        searched = puzzle.proof == Puzzle.Proof.SEARCH
        for each in answers_of(puzzle).values():
            claimed = each.chance if searched else float(each.accepted)
            assert true_chance(puzzle.view, each.move, searched) == pytest.approx(claimed)


@pytest.mark.parametrize("level", supply.POOLS)
def test_the_exact_search_counts_every_order_of_the_last_cards(level):
    uncertain = 0
    for seed in range(200):
        position = Position.start(winnable_deal(seed, level)[0], level)
        while position.placed < 44:
            position = position.play(rookie(position.view()))
        view = position.view()
        chances = exact_chances(view) or {}
        if any(0 < chance < 1 for chance in chances.values()):
            assert chances == pytest.approx({move: true_chance(view, move) for move in chances})
            if (uncertain := uncertain + 1) == 2:
                return
    pytest.fail("No ending depended on the order of the stock.")


def test_marks_suit_an_answer_unless_changing_one_is_the_idea():
    for puzzle in every_puzzle():
        view, marks = puzzle.view, read_marks(puzzle.marks, puzzle.view.piles)
        assert all(map(all, marks))
        assert not clashes(view.layout, marks)
        accepted = [each.move for each in answers_of(puzzle).values() if each.accepted]
        kept = any(keeps_marks(view, marks, move) for move in accepted)
        assert kept == (puzzle.theme != "changing-marks")
        if not kept:
            remark = verdict(puzzle, accepted[0])["remark"]
            mended, (pile, depth) = [list(row) for row in marks], remark["card"]
            mended[pile][depth] = remark["mark"]
            assert keeps_marks(view, read_marks(mended, view.piles), accepted[0])


def test_tapping_the_star_or_home_solves_no_puzzle():
    for puzzle in every_puzzle():
        move, _ = next_move(puzzle.view, puzzle.pile_marks)
        assert move[0] == "s"
        assert not answers_of(puzzle)[move].accepted


def test_a_harmless_pile_play_is_never_among_the_answers():
    for puzzle in every_puzzle():
        sources = {each.move[0] == "s" for each in answers_of(puzzle).values() if each.accepted}
        assert len(sources) == 1


def test_every_reason_sets_a_right_move_against_a_wrong_one():
    for puzzle in every_puzzle():
        for move in puzzle.view.card_moves:
            told = verdict(puzzle, move)
            assert told["better" if told["right"] else "worse"]["move"] == move
            assert told["better"]["move"] in told["accepted"]
            assert told["worse"]["move"] not in told["accepted"]
            assert len(told["reason"].split()) <= 20


def test_the_task_fills_the_pool_from_no_stored_deal_and_then_stops(
    db, settings, requested_tasks, monkeypatch
):
    assert queues.FIND_PUZZLES in START_UP_JOBS
    monkeypatch.setattr(supply, "GAMES_A_BATCH", 1)
    monkeypatch.setattr(supply.random, "SystemRandom", lambda rng=random.Random(1): rng)  # noqa: B008
    settings.PUZZLES_AHEAD = 3
    requested_tasks.append("first")
    while requested_tasks:
        requested_tasks.pop()
        tasks.find_puzzles()
    filled = Puzzle.objects.count()
    tasks.find_puzzles()
    assert (Puzzle.objects.count(), requested_tasks) == (filled, [])
    assert all(Puzzle.objects.for_level(level).count() >= 3 for level in supply.POOLS)
    assert not Deal.objects.exists()


def test_the_pool_stays_ahead_of_its_keenest_player_up_to_a_bound(ann, settings, monkeypatch):
    settings.PUZZLES_AHEAD = 2
    for puzzle in (make_puzzle(), make_puzzle()):
        Try.objects.create(puzzle=puzzle, player=ann, change=5)
    make_puzzle(expert=True)
    assert (supply.shortfall(), supply.shortfall(Level.EXPERT)) == (2, 1)
    monkeypatch.setattr(supply, "MOST_PUZZLES", 3)
    assert supply.shortfall() == 1
    settings.PUZZLES_AHEAD = 0
    assert supply.shortfall() == 0
