"""Whether the marks that a puzzle is shown with leave room for a move."""

from collections.abc import Iterable

from ..engine import PILES, STOCK, Marks, View, clashes
from ..engine.marks import Card


def keeps_marks(view: View, marks: Marks, move: str) -> bool:
    """Whether the move can be made with no mark changed and none clashing."""
    layout, rows = view.layout.move(move, view.turned), list(marks)
    if move[1] in PILES:
        pile = PILES.index(move[1])
        ways = [(*rows[:pile], (*rows[pile], step), *rows[pile + 1 :]) for step in (1, 2, 3, 4)]
        return not all(clashes(layout, way) for way in ways)
    if move[0] != STOCK:
        pile = PILES.index(move[0])
        if rows[pile][-1] not in (None, int(move[1])):
            return False
        rows[pile] = rows[pile][:-1]
    return not clashes(layout, tuple(rows))


def rule_out(view: View, marks: Marks, moves: Iterable[str]) -> bool:
    """Whether marks that hold so far allow none of these moves."""
    holding = not clashes(view.layout, marks)
    return holding and not any(keeps_marks(view, marks, move) for move in moves)


def one_change(view: View, marks: Marks, move: str) -> tuple[Card, int] | None:
    """A card and the new mark that alone lets the move be made, nearest to a pile's top first."""
    cards = [(pile, depth) for pile, row in enumerate(marks) for depth in range(len(row))]
    for pile, depth in sorted(cards, key=lambda card: len(marks[card[0]]) - card[1]):
        for step in (1, 2, 3, 4):
            row = (*marks[pile][:depth], step, *marks[pile][depth + 1 :])
            if keeps_marks(view, (*marks[:pile], row, *marks[pile + 1 :]), move):
                return (pile, depth), step
    return None
