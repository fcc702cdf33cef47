"""Every claim of every lesson, held against the engine and the advisor."""

import re
from functools import cache
from itertools import pairwise

import pytest

from benchmarks.players import method
from game import advisor
from game.advisor import Lock
from game.engine import PILES, RANKS, SEQUENCES, STOCK, Layout, clashes
from game.engine.score import CARD_POINTS, DIRECT_BONUS, WIN_BONUS
from game.learn.lessons import LESSONS
from game.learn.lessons.scenes import Scene
from game.learn.lessons.steps import Move, Remark, Step, Task
from game.themes import Theme
from game.wording.names import rank_name

# In the advisor's chance of winning.
AS_GOOD, WORSE = 0.02, 0.1
STEPS = (1, 2, 3, 4)
RANK_OF = {rank_name(rank): rank for rank in RANKS}
COUNT_OF = {"one": 1, "two": 2, "three": 3}
A_RANK = rf"({'|'.join(RANK_OF)})\b"


def each(kind):
    staged = [
        pytest.param(step, scene, id=f"{name}-{number}")
        for name, lesson in LESSONS.items()
        for number, (step, scene) in enumerate(lesson.staged(), start=1)
        if isinstance(step, kind)
    ]
    return pytest.mark.parametrize(("step", "scene"), staged)


def clashing(scene):
    return clashes(scene.position.layout, scene.marks)


def is_locked(scene):
    return isinstance(advisor.check_lock(scene.position.view()), Lock)


def clean_ways(scene, move):
    """The tables that a move can leave without a clash."""
    marks = STEPS if move[1] in PILES else [None]
    return [table for mark in marks if not clashing(table := scene.play(move, mark))]


def fitting(scene):
    parks = [STOCK + pile for pile in PILES]
    return [(move[1], table.card_marks[-1]) for move in parks for table in clean_ways(scene, move)]


def turning(rank, scene):
    position = scene.position
    dealt, rest = position.deal[: position.placed], position.deal[position.placed :]
    assert rank in rest
    deal = dealt + rank + rest.replace(rank, "", 1)
    return Scene(position._replace(deal=deal), scene.card_marks)


def has_a_place(scene):
    return bool(fitting(scene)) or scene.position.turned in scene.position.layout.needs


def same_rank_remarked(scene):
    return [
        scene.remark(pile, depth, mark)
        for pile, ranks in enumerate(scene.position.layout.piles)
        for depth, rank in enumerate(ranks)
        for mark in STEPS
        if rank == scene.position.turned
    ]


@cache
def points_to_come(layout: Layout, turned, unseen):
    """With best play, over every order of the unseen cards."""
    options = [points_by(move, layout, turned, unseen) for move in layout.card_moves(turned)]
    return max(options, default=WIN_BONUS * (layout.home == 52))


def points_by(move, layout, turned, unseen):
    following = layout.move(move, turned)
    if move[0] != STOCK:
        return CARD_POINTS + points_to_come(following, turned, unseen)
    draws = [(rank, unseen.replace(rank, "", 1)) for rank in unseen] or [(None, "")]
    later = sum(points_to_come(following, *draw) for draw in draws) / len(draws)
    return later + (CARD_POINTS + DIRECT_BONUS) * (move[1] not in PILES)


def points_of_moves(scene):
    position = scene.position
    table = position.layout, position.turned, position.deal[position.placed + 1 :]
    return {move: points_by(move, *table) for move in position.card_moves()}


@pytest.mark.parametrize("theme", Theme)
def test_each_theme_has_a_lesson_that_ends_with_a_task(theme):
    steps = LESSONS[theme].steps
    assert isinstance(steps[-1], Task)
    assert steps[-1].praise
    for step, following in pairwise(steps):
        # Or the table would change before the player has seen their move, or ignore their choice.
        assert step.praise or type(step) is Step or not following.scene
        assert following.scene or not isinstance(step, Task) or len(step.right.split()) == 1


@each(Step)
def test_marks_clash_only_where_the_step_shows_a_lock(step, scene):
    assert bool(clashing(scene)) == is_locked(scene) == ("locked." in step.text)
    for pile, depth in step.cards:
        assert scene.position.layout.piles[pile][depth]


@each(Move)
def test_an_asked_move_fits_and_is_as_good_as_the_best(step, scene):
    assert not clashing(step.after(scene))
    chances = advisor.rate_moves(scene.position.view())
    assert chances[step.move] >= max(chances.values()) - AS_GOOD
    if step in LESSONS[Theme.POINTS].steps:
        points = points_of_moves(scene)
        assert points[step.move] == max(points.values())


@each(Remark)
def test_a_changed_mark_makes_room(step, scene):
    assert not has_a_place(scene)
    assert fitting(step.after(scene))


@each(Task)
def test_a_task_accepts_the_good_moves_and_all_others_are_worse(step, scene):
    right = step.right.split()
    chances = advisor.rate_moves(scene.position.view())
    best = max(chances.values())
    assert min(chances[move] for move in right) >= best - AS_GOOD
    if step in LESSONS[Theme.POINTS].steps:
        points = points_of_moves(scene)
        enough = max(points.values()) - DIRECT_BONUS
        assert [move for move in points if points[move] > enough] == right
    else:
        assert [move for move in sorted(chances) if chances[move] > best - WORSE] == right


@each(Task)
def test_every_right_answer_can_be_given_and_every_other_is_seen_to_fail(step, scene):
    tables = same_rank_remarked(scene) if step.remarking else [scene]
    explained = [move for wrong in step.wrong for move in wrong.moves.split()]
    for move in scene.position.card_moves():
        if move in step.right.split():
            assert any(clean_ways(table, move) for table in tables), move
            assert move not in explained
        elif move not in explained:
            assert is_locked(scene.play(move)), move


@each(Task)
def test_a_wrong_move_fails_as_it_is_said_to_and_a_right_one_does_not(step, scene):
    for wrong in step.wrong:
        for move in wrong.moves.split():
            assert is_locked(scene.play(move)) or "locked" not in wrong.text
            if not wrong.stranded:
                continue
            assert f"{rank_name(wrong.stranded)} now fits nowhere" in wrong.text
            assert (tables := clean_ways(scene, move))
            assert not any(has_a_place(turning(wrong.stranded, table)) for table in tables)
            for right in step.right.split():
                tables = clean_ways(scene, right)
                assert all(has_a_place(turning(wrong.stranded, table)) for table in tables)


@each(Task)
def test_the_taught_method_solves_every_task(step, scene):
    assert method.choose(scene.position.view(), scene.marks).move in step.right.split()


def place(step, rank):
    return SEQUENCES[int(step) - 1].index(RANK_OF[rank])


def columns_away(scene, rank):
    """Between the turned card and a pile's top, for each mark that fits on it."""
    piles, turned = scene.position.layout.piles, scene.position.turned
    tops = {
        name: (piles[pile][-1], scene.marks[pile][-1])
        for pile, name in enumerate(PILES)
        if piles[pile]
    }
    return {
        abs(place(tops[pile][1], rank) - SEQUENCES[mark - 1].index(turned))
        for pile, mark in fitting(scene)
        if tops[pile][0] == RANK_OF[rank]
    }


# Sentences that state a fact of the table on which their step begins.
CLAIMS = {
    rf"\+(\d) needs this {A_RANK}": lambda scene, step, rank: (
        scene.position.layout.needs[int(step) - 1] == RANK_OF[rank]
    ),
    rf"\b[Tt]his {A_RANK}": lambda scene, rank: scene.position.turned == RANK_OF[rank],
    rf"No foundation needs this {A_RANK}": lambda scene, rank: (
        RANK_OF[rank] not in scene.position.layout.needs
    ),
    rf"\+(\d) needs the {A_RANK} before the {A_RANK}": lambda scene, step, early, late: (
        scene.position.layout.foundations[int(step) - 1] <= place(step, early) < place(step, late)
    ),
    rf"\+(\d) needs the {A_RANK} just before the {A_RANK}": lambda scene, step, early, late: (
        place(step, early) + 1 == place(step, late)
    ),
    rf"[Tt]he {A_RANK} on pile ([A-D])": lambda scene, rank, pile: (
        RANK_OF[rank] in scene.position.layout.piles[PILES.index(pile.lower())]
    ),
    r"only \+(\d) below pile ([A-D]) fits": lambda scene, step, pile: (
        fitting(scene) == [(pile.lower(), int(step))]
    ),
    r"fits on two piles|two piles fit": lambda scene: len(dict(fitting(scene))) == 2,
    rf"This {A_RANK} fits nowhere": lambda scene, rank: not has_a_place(scene),
    r"(One|Two) kings? (?:is|are) still to come": lambda scene, count: (
        scene.position.view().unseen["K"] == COUNT_OF[count.lower()]
    ),
    r"the last king|The last king": lambda scene: scene.position.view().unseen["K"] == 1,
    r"All four kings are out": lambda scene: scene.position.view().unseen["K"] == 0,
    rf"The {A_RANK} is (\w+) columns? away": lambda scene, rank, count: (
        columns_away(scene, rank) == {COUNT_OF[count]}
    ),
    r"shortest foundation: \+(\d)": lambda scene, step: (
        min(heights := scene.position.layout.foundations) == heights[int(step) - 1]
    ),
}


def words_of(step):
    return [step.text, step.praise, *(wrong.text for wrong in getattr(step, "wrong", ()))]


@pytest.mark.parametrize("claim", CLAIMS)
def test_what_is_said_of_the_table_is_true(claim):
    made = [
        (found, scene)
        for lesson in LESSONS.values()
        for step, scene in lesson.staged()
        for found in re.finditer(claim, " ".join(words_of(step)))
    ]
    assert made
    assert [
        found.string for found, scene in made if not CLAIMS[claim](scene, *found.groups())
    ] == []


@each(Step)
def test_a_step_is_short_and_names_the_chip_that_it_asks_for(step, scene):
    assert max(len(words.split()) for words in words_of(step)) <= 23
    if chip := re.search(r"\+(\d),? below pile ([A-D])", step.text):
        assert (step.move, step.mark) == (STOCK + chip[2].lower(), int(chip[1]))
