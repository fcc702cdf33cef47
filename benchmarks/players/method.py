"""A model of someone who follows the strategy page's rules to the letter, and never slips."""

from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

from game.engine import (
    PILES,
    RESIGN,
    SEQUENCES,
    STOCK,
    Layout,
    Level,
    Mark,
    Marks,
    Position,
    View,
    clashes,
)
from game.engine.marks import Card
from game.learn.method import RULES
from game.themes import Theme
from solver_tasks.players.playing import play_deal

STEPS = (1, 2, 3, 4)


class Choice(NamedTuple):
    move: str
    # The turned card's mark, if the move parks it.
    mark: Mark
    # The piles' marks before the move, with any change made first.
    marks: Marks


def choose(view: View, marks: Marks) -> Choice:
    """A legal move wherever a card can move, whoever played and marked until now."""
    marks = _mended(view.layout, marks)
    return follow(view, marks) or Choice(view.card_moves[0], None, marks)


def follow(view: View, marks: Marks, rules: Collection[Theme] = RULES) -> Choice | None:
    """What the rules say, if anything, given marks that do not clash.

    Whichever rules are left out, cards still go home by their marks and park without a clash.
    """
    for plan in _plans(view, marks) if Theme.REMARKING in rules else [marks]:
        if choice := _play_home(view, plan, rules) or _park(view, plan, rules):
            return choice
    return None


def play_method(
    deal: str, level: Level = Level.CLASSIC, rules: Collection[Theme] = RULES
) -> Position:
    """The ended game. The model resigns as soon as the rules give it no move."""
    marks: Marks = ((),) * len(level.piles)

    def policy(view: View) -> str:
        nonlocal marks
        if not (choice := follow(view, marks, rules)):
            return RESIGN
        marks = marks_after(choice)
        return choice.move

    return play_deal(deal, level, policy)


def marks_after(choice: Choice) -> Marks:
    """The piles' marks once the move is made."""
    source, target = choice.move[0], choice.move[1]
    return tuple(
        row[:-1] if name == source else (*row, choice.mark) if name == target else row
        for name, row in zip(PILES, choice.marks, strict=False)
    )


def _play_home(view: View, marks: Marks, rules: Collection[Theme]) -> Choice | None:
    def allowed(move: str) -> bool:
        source, step = move[0], int(move[1])
        if source != STOCK and marks[PILES.index(source)][-1] == step:
            return True
        may_take_any = source == STOCK or Theme.HOLDING in rules
        return may_take_any and step in _open_steps(view, marks, view.layout.needs[step - 1])

    def order(move: str) -> tuple[int, bool]:
        height = view.foundations[int(move[1]) - 1] if Theme.HOLDING in rules else 0
        return height, move[0] == STOCK

    moves = [move for move in view.card_moves if move[1] not in PILES and allowed(move)]
    return Choice(min(moves, key=order), None, marks) if moves else None


def _park(view: View, marks: Marks, rules: Collection[Theme]) -> Choice | None:
    if not (rank := view.turned):
        return None

    def order(chip: tuple[int, int]) -> list[int]:
        pile, step = chip
        column = _column(rank, step)
        by_rule = {
            Theme.KINGS: _breaks_kings_rule(view, pile),
            Theme.ACROSS: _columns_away(view.piles[pile], marks[pile], column),
            Theme.JOBS: -column,
        }
        return [value for rule, value in by_rule.items() if rule in rules]

    # A tie that the rules leave goes to the first pile, then to the lowest mark.
    chips = product(range(len(view.piles)), _open_steps(view, marks, rank))
    for pile, step in sorted(chips, key=order):
        parked = Choice(STOCK + PILES[pile], step, marks)
        if not clashes(view.layout.move(parked.move, rank), marks_after(parked)):
            return parked
    return None


def _open_steps(view: View, marks: Marks, rank: str) -> list[int]:
    """The foundations whose place for this rank is neither filled nor marked."""
    taken = {marks[pile][depth] for pile, depth in _copies(view.layout, rank)}
    return [
        step
        for step, height in zip(STEPS, view.foundations, strict=True)
        if step not in taken and _column(rank, step) >= height
    ]


def _breaks_kings_rule(view: View, pile: int) -> bool:
    is_last = pile == len(view.piles) - 1
    if view.turned == "K":
        return not is_last
    return is_last and view.seen.count("K") < len(STEPS)


def _columns_away(ranks: str, row: tuple[Mark, ...], column: int) -> int:
    """An empty pile is nearer than any card, and a card that is not in the planner is further."""
    if not row:
        return -1
    return abs(_column(ranks[-1], row[-1]) - column) if row[-1] else len(SEQUENCES[0])


def _plans(view: View, marks: Marks) -> Iterator[Marks]:
    """The marks as they stand, then with each change that fits a copy of the turned card."""
    yield marks
    for card in _copies(view.layout, view.turned):
        yield from _other_marks(view.layout, marks, card)


def _mended(layout: Layout, marks: Marks) -> Marks:
    """Marks without a clash, on as many cards as take one at the first try."""
    while clashing := clashes(layout, marks):
        marks = _with_mark(marks, clashing[-1], None)
    for pile, row in enumerate(marks):
        for depth, mark in enumerate(row):
            if not mark:
                marks = next(_other_marks(layout, marks, (pile, depth)), marks)
    return marks


def _other_marks(layout: Layout, marks: Marks, card: Card) -> Iterator[Marks]:
    """Each other mark that fits a parked card, the furthest right first."""
    pile, depth = card
    for step in sorted(STEPS, key=lambda step: -_column(layout.piles[pile][depth], step)):
        changed = _with_mark(marks, card, step)
        if changed != marks and not clashes(layout, changed):
            yield changed


def _copies(layout: Layout, rank: str | None) -> list[Card]:
    return [
        (pile, depth)
        for pile, ranks in enumerate(layout.piles)
        for depth in reversed(range(len(ranks)))
        if ranks[depth] == rank
    ]


def _column(rank: str, step: int) -> int:
    return SEQUENCES[step - 1].index(rank)


def _with_mark(marks: Marks, card: Card, mark: Mark) -> Marks:
    pile, depth = card
    row = (*marks[pile][:depth], mark, *marks[pile][depth + 1 :])
    return (*marks[:pile], row, *marks[pile + 1 :])
