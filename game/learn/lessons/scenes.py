"""A lesson's positions. Each is written as it lies on the table, and reached by real moves."""

from collections import Counter
from typing import NamedTuple

from ...engine import PILES, SEQUENCES, STOCK, STOCK_CARDS, Mark, Marks, Position
from ...engine.marks import on_piles, pile_numbers


class Scene(NamedTuple):
    position: Position
    # Of each stock card that has been placed, by the order of turning.
    card_marks: tuple[Mark, ...]

    @property
    def marks(self) -> Marks:
        return on_piles(self.position, dict(enumerate(self.card_marks)))

    def play(self, move: str, mark: Mark = None) -> "Scene":
        placed = (mark,) if move[0] == STOCK else ()
        return Scene(self.position.play(move), self.card_marks + placed)

    def remark(self, pile: int, depth: int, mark: Mark) -> "Scene":
        marks = list(self.card_marks)
        marks[pile_numbers(self.position.moves)[pile][depth]] = mark
        return Scene(self.position, tuple(marks))


def scene(home: str, piles: str, stock: str) -> Scene:
    """From the foundations' top cards, the piles from the bottom up, and the next cards.

    >>> table = scene("3234", "T+3 7+3 | | | K+1", "Q")
    >>> table.position.moves, table.marks, table.position.turned
    (('s1', 's1', 'sa', 'sa', 'sd'), ((3, 3), (), (), (1,)), 'Q')
    """
    placed: list[tuple[str, str, Mark]] = []
    for step, (sequence, top) in enumerate(zip(SEQUENCES, home, strict=True), start=1):
        placed += [(rank, str(step), None) for rank in sequence[1 : sequence.index(top) + 1]]
    for pile, cards in zip(PILES, piles.split("|"), strict=True):
        placed += [(card[0], pile, int(card[1:])) for card in cards.split()]
    dealt = "".join(rank for rank, _, _ in placed) + stock
    rest = "".join((Counter(STOCK_CARDS) - Counter(dealt)).elements())
    table = Scene(Position.start(dealt + rest), ())
    for _, place, mark in placed:
        table = table.play(STOCK + place, mark)
    return table
