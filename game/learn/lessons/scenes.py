"""A lesson's positions. Each is written as it lies on the table, and reached by real moves."""

from collections import Counter
from typing import NamedTuple

from ...engine import PILES, SEQUENCES, STOCK, STOCK_CARDS, Level, Marks, Position, View


class Scene(NamedTuple):
    view: View
    marks: Marks


def scene(home: str, piles: str, turned: str) -> Scene:
    """From the foundations' top cards, the piles from the bottom up, and the turned card.

    >>> view, marks = scene("3234", "T+3 7+3 | | K+1", "Q")
    >>> view.level.value, view.moves, marks
    ('expert', ('s1', 's1', 'sa', 'sa', 'sc'), ((3, 3), (), (1,)))
    """
    rows = [pile.split() for pile in piles.split("|")]
    placed: list[tuple[str, str]] = []
    for step, (sequence, top) in enumerate(zip(SEQUENCES, home, strict=True), start=1):
        placed += [(rank, str(step)) for rank in sequence[1 : sequence.index(top) + 1]]
    for pile, cards in zip(PILES, rows, strict=False):
        placed += [(card[0], pile) for card in cards]
    dealt = "".join(rank for rank, _ in placed) + turned
    rest = "".join((Counter(STOCK_CARDS) - Counter(dealt)).elements())
    level = next(level for level in Level if len(level.piles) == len(rows))
    position = Position.start(dealt + rest, level).play_all(STOCK + place for _, place in placed)
    return Scene(position.view(), tuple(tuple(int(card[1:]) for card in row) for row in rows))
