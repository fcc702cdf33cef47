"""A model of someone who follows the strategy page's rules to the letter, and never slips."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.engine import PILES, SEQUENCES, STOCK, Layout, Level, Mark, Marks, Position, View, clashes

from .playing import play_deal

RULES = (
    "Play a card home when a foundation needs it and no other card is marked for that place.",
    "Keep pile D for kings until all four are out.",
    "Park a card on the one that follows it in a planner row, if you can.",
    "Otherwise park it on the card nearest to it in the planner's columns.",
    "If no mark fits, change one parked card's mark so that one does.",
)

STEPS = (1, 2, 3, 4)
KINGS_PILE = 3


class Choice(NamedTuple):
    move: str
    # The turned card's mark, if the move parks it.
    mark: Mark
    # The piles' marks before the move, after any change.
    marks: Marks


class Chip(NamedTuple):
    pile: int
    mark: int


def choose(view: View, marks: Marks) -> Choice:
    """The method's move. Some card must be able to move; the marks may be missing or clash."""
    marks = _mended(view.layout, marks)
    for pile, row in enumerate(marks):
        if row and row[-1] and view.layout.needs[row[-1] - 1] == view.piles[pile][-1]:
            return Choice(f"{PILES[pile]}{row[-1]}", None, marks)
    if not view.turned:
        return Choice(view.card_moves[0], None, marks)
    for plan in _plans(view.layout, marks):
        if choice := _place(view, view.turned, plan):
            return choice
    return Choice(view.card_moves[0], None, marks)


def play_method(deal: str, level: Level = Level.CLASSIC) -> Position:
    marks: Marks = ((),) * len(PILES)

    def policy(view: View) -> str:
        nonlocal marks
        choice = choose(view, marks)
        marks = marks_after(choice)
        return choice.move

    return play_deal(deal, level, policy)


def marks_after(choice: Choice) -> Marks:
    """The piles' marks once the move is made."""
    source, target = choice.move
    return tuple(
        row[:-1] if name == source else (*row, choice.mark) if name == target else row
        for name, row in zip(PILES, choice.marks, strict=True)
    )


def _place(view: View, rank: str, marks: Marks) -> Choice | None:
    claimed = {
        each for pile in zip(view.piles, marks, strict=True) for each in zip(*pile, strict=True)
    }
    for step, need in zip(STEPS, view.layout.needs, strict=True):
        if need == rank and (rank, step) not in claimed:
            return Choice(f"{STOCK}{step}", None, marks)
    chips = [Chip(pile, step) for pile in range(len(PILES)) for step in STEPS]
    chips = [chip for chip in chips if _fits(view, rank, marks, chip)]
    if not chips:
        return None

    def gap(chip: Chip) -> float:
        top = marks[chip.pile][-1:]
        if not top or not top[0]:
            return 2.5
        under = SEQUENCES[top[0] - 1].index(view.piles[chip.pile][-1])
        apart = under - SEQUENCES[chip.mark - 1].index(rank)
        return -1 if (top[0], apart) == (chip.mark, 1) else abs(apart)

    preferences: list[Callable[[Chip], float]] = [
        lambda chip: (
            (rank == "K") != (chip.pile == KINGS_PILE) and (rank == "K" or view.unseen["K"] > 0)
        ),
        gap,
        lambda chip: -SEQUENCES[chip.mark - 1].index(rank),
    ]
    best = min(chips, key=lambda chip: [prefer(chip) for prefer in preferences])
    return Choice(STOCK + PILES[best.pile], best.mark, marks)


def _fits(view: View, rank: str, marks: Marks, chip: Chip) -> bool:
    parked = view.layout.move(STOCK + PILES[chip.pile], rank)
    depth = len(marks[chip.pile])
    return not clashes(parked, _with_mark(marks, chip.pile, depth, chip.mark))


def _plans(layout: Layout, marks: Marks) -> Iterator[Marks]:
    yield marks
    for pile, row in enumerate(marks):
        for depth in reversed(range(len(row))):
            for step in STEPS:
                changed = _with_mark(marks, pile, depth, step)
                if step != row[depth] and not clashes(layout, changed):
                    yield changed


def _mended(layout: Layout, marks: Marks) -> Marks:
    while clashing := clashes(layout, marks):
        marks = _with_mark(marks, *clashing[-1], None)
    for pile, row in enumerate(marks):
        for depth in (depth for depth, mark in enumerate(row) if not mark):
            tries = (_with_mark(marks, pile, depth, step) for step in STEPS)
            marks = next((each for each in tries if not clashes(layout, each)), marks)
    return marks


def _with_mark(marks: Marks, pile: int, depth: int, mark: Mark) -> Marks:
    row = (*marks[pile][:depth], mark, *marks[pile][depth + 1 :])
    return (*marks[:pile], row, *marks[pile + 1 :])
