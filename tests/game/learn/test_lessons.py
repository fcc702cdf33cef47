"""Every claim of every lesson, held against the engine and the advisor."""

import re
from dataclasses import replace

import pytest

from benchmarks.players.three_piles import by_the_rule, is_run
from game import advisor
from game.advisor import Lock
from game.advisor.encoding import after, replay
from game.engine import PILES, RANKS, SEQUENCES, STOCK, clashes
from game.engine.chips import changed, chips_for, home_for, nearest
from game.engine.marks import proves_free
from game.engine.score import DIRECT_BONUS
from game.learn.lessons import LESSONS
from game.themes import Theme

# How far behind the best move a right one may be, and a wrong one must be.
CHANCES, POINTS = (0.02, 0.05), (1, 4)
RANK_OF = dict(zip(("ace", *"23456789", "10", "jack", "queen", "king"), RANKS, strict=True))
COUNT_OF = {"one": 1, "four": 4}
A_RANK = rf"({'|'.join(RANK_OF)})\b"
STEPS = {
    f"{name}-{number}": step
    for name, lesson in LESSONS.items()
    for number, step in enumerate(lesson.steps, start=1)
}
each_step = pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)


def chips(scene):
    return {chip.move: chip for chip in chips_for(*scene) if chip}


def obvious(scene):
    home = home_for(*scene)
    return f"{STOCK}{home}" if home else nearest(scene.view, chips_for(*scene)).move


def expected_points(view):
    chooser, (history, table) = advisor.points_advisor(view.level).chooser, replay(view)
    goals = {move: after(table, move, view.turned) for move in view.card_moves}
    return {
        move: DIRECT_BONUS * chooser.prospect(history, goal, None).value
        for move, goal in goals.items()
    }


@each_step
def test_a_step_is_a_turn_that_the_table_could_show_in_an_opening_or_middle_game(step):
    view, marks = step.scene
    assert proves_free(view.layout, marks)
    assert {move[0] for move in view.card_moves} == {STOCK}
    assert view.stock >= 23
    assert all(view.piles[pile][depth] for pile, depth in step.cards)


@each_step
def test_the_right_moves_are_the_advisors_best_and_all_others_are_worse(step):
    view = step.scene.view
    chances = advisor.rate_moves(view)
    for_points = step in LESSONS["points"].steps
    values, (as_good, worse) = (expected_points(view), POINTS) if for_points else (chances, CHANCES)
    behind = {move: max(values.values()) - values[move] for move in sorted(values)}
    assert [move for move in behind if behind[move] <= as_good] == step.right.split()
    assert [move for move in behind if behind[move] < worse] == step.right.split()
    assert min(map(chances.get, step.right.split())) >= max(chances.values()) - CHANCES[0]


@each_step
def test_every_move_on_offer_is_right_or_explained(step):
    homes = [move for move in step.scene.view.card_moves if move[1] not in PILES]
    answered = " ".join([step.right, *step.wrong]).split()
    assert sorted(answered) == sorted([*homes, *chips(step.scene)])


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_the_star_or_home_fails_half_of_a_lesson_and_its_last_step(lesson):
    fails = [obvious(step.scene) not in step.right.split() for step in lesson.steps]
    assert fails[-1]
    assert 2 * sum(fails) >= len(fails)


def test_the_model_of_the_rule_for_three_piles_solves_its_lesson():
    for step in LESSONS["three-piles"].steps:
        view, marks = step.scene
        assert len(view.piles) == 3
        assert by_the_rule(marks, view, chips_for(view, marks)).move == step.right


def test_each_theme_leads_to_a_lesson():
    assert {theme.lesson for theme in Theme} <= set(LESSONS)


def place(mark, rank):
    return SEQUENCES[int(mark) - 1].index(RANK_OF[rank])


def has_run(scene, moves):
    return any(is_run(chip, scene.marks) for move, chip in chips(scene).items() if move in moves)


def another_mark_fits(scene):
    """The parked card that is marked for the place which the turned card could take."""
    view, marks = scene
    ((card, own),) = [
        ((pile, depth), mark)
        for pile, row in enumerate(marks)
        for depth, mark in enumerate(row)
        if view.piles[pile][depth] == view.turned == view.layout.needs[mark - 1]
    ]
    others = [changed(marks, ((card, mark),)) for mark in {1, 2, 3, 4} - {own}]
    return any(not clashes(view.layout, other) for other in others)


def is_locked(scene, move):
    view = scene.view
    layout = view.layout.move(move, view.turned)
    fields = {"foundations": layout.foundations, "piles": layout.piles, "turned": None}
    return isinstance(advisor.check_lock(replace(view, moves=(*view.moves, move), **fields)), Lock)


# Sentences that state a fact of the step's table, or of the moves that they answer.
CLAIMS = {
    rf"\+(\d) needs this {A_RANK}": lambda scene, moves, mark, rank: (
        scene.view.layout.needs[int(mark) - 1] == RANK_OF[rank]
    ),
    rf"\b[Tt]his {A_RANK}": lambda scene, moves, rank: scene.view.turned == RANK_OF[rank],
    rf"\+(\d) needs (?:the|a) {A_RANK} just before the {A_RANK}": (
        lambda scene, moves, mark, early, late: place(mark, early) + 1 == place(mark, late)
    ),
    rf"[Tt]he {A_RANK} (?:on|from) pile ([A-D])": lambda scene, moves, rank, pile: (
        RANK_OF[rank] in scene.view.piles[PILES.index(pile.lower())]
    ),
    r"(one|four) kings? (?:is|are) still to come": lambda scene, moves, count: (
        scene.view.unseen["K"] == COUNT_OF[count]
    ),
    r"Another 10 is|A later (?:10|queen)": lambda scene, moves: (
        scene.view.unseen[scene.view.turned] > 0
    ),
    r"can go home to \+(\d)": lambda scene, moves, mark: home_for(*scene) == int(mark),
    r"Home offers \+(\d)": lambda scene, moves, mark: home_for(*scene) == int(mark),
    r"no Home chip": lambda scene, moves: home_for(*scene) is None,
    r"The star shows gap (\d)": lambda scene, moves, gap: (
        chips(scene)[obvious(scene)].gap == int(gap)
    ),
    r"Pile D shows gap (\d)": lambda scene, moves, gap: chips(scene)["sd"].gap == int(gap),
    r"Two chips show gap 1": lambda scene, moves: (
        [chip.gap for chip in chips(scene).values()].count(1) == 2
    ),
    r"[Tt]hat run|A run costs": has_run,
    r"[Tt]hat is no run": lambda scene, moves: not has_run(scene, moves),
    r"There (?:is|was) no run": lambda scene, moves: not has_run(scene, chips(scene)),
    r"[Ll]ook for a run|had a run": lambda scene, moves: has_run(scene, chips(scene)),
    r"has taken another mark": lambda scene, moves: another_mark_fits(scene),
    r"No other mark fit": lambda scene, moves: not another_mark_fits(scene),
    r"the piles are locked": lambda scene, moves: all(is_locked(scene, move) for move in moves),
}


def words_of(step):
    """Each text, with the moves that it is about."""
    said = [(step.right, step.text), (step.right, step.praise), *step.wrong.items()]
    return [(str(text), moves) for moves, text in said]


@pytest.mark.parametrize("claim", CLAIMS)
def test_what_is_said_of_the_table_is_true(claim):
    made = [
        (text, CLAIMS[claim](step.scene, moves.split(), *found.groups()))
        for step in STEPS.values()
        for text, moves in words_of(step)
        for found in re.finditer(claim, text)
    ]
    assert made
    assert [text for text, is_true in made if not is_true] == []


def test_everything_is_said_in_under_20_words():
    texts = [text for step in STEPS.values() for text, _ in words_of(step)]
    texts += [str(lesson.rule) for lesson in LESSONS.values()]
    assert [text for text in texts if len(text.split()) >= 20] == []
