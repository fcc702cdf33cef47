"""Pencil marks: the foundation that each parked card is meant for. They bind nothing."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from .cards import FOUNDATIONS, PILES, SEQUENCES
from .errors import InvalidMarks
from .facts import Fact
from .layout import Layout
from .levels import Level
from .moves import STOCK
from .position import Position

# A foundation's step, or None.
Mark = int | None
# Shaped like the piles.
Marks = tuple[tuple[Mark, ...], ...]
# (pile, depth from the bottom)
Card = tuple[int, int]


def read_mark(value: object) -> Mark:
    """
    >>> read_mark(True)
    Traceback (most recent call last):
    game.engine.errors.InvalidMarks: {'kind': 'not_a_mark'}
    """
    if value is None or (type(value) is int and 1 <= value <= len(FOUNDATIONS)):
        return value
    raise InvalidMarks(Fact("not_a_mark"))


def read_marks(value: object, piles: Sequence[str]) -> Marks:
    """
    >>> read_marks([[3, None], [], [], []], ("T7", "", "", ""))
    ((3, None), (), (), ())
    """
    sizes = [len(pile) for pile in piles]
    if not isinstance(value, list) or sizes != [
        len(row) if isinstance(row, list) else None for row in value
    ]:
        raise InvalidMarks(Fact("marks_shape", sizes=sizes))
    return tuple(tuple(read_mark(mark) for mark in row) for row in value)


def read_card(value: object, piles: Sequence[str]) -> Card:
    match value:
        case [pile, depth] if type(pile) is type(depth) is int:
            if 0 <= pile < len(piles) and 0 <= depth < len(piles[pile]):
                return pile, depth
            raise InvalidMarks(Fact("no_card_there"))
    raise InvalidMarks(Fact("card_shape"))


def pile_numbers(moves: Iterable[str], level: Level = Level.CLASSIC) -> list[list[int]]:
    """Which stock cards lie on each pile after these standing moves, by the order of turning.

    >>> pile_numbers(["sa", "s1", "sa", "sd", "a2"])
    [[0], [], [], [3]]
    """
    piles: list[list[int]] = [[] for _ in level.piles]
    turned = 0
    for move in moves:
        if move[0] != STOCK:
            piles[PILES.index(move[0])].pop()
            continue
        if move[1] in PILES:
            piles[PILES.index(move[1])].append(turned)
        turned += 1
    return piles


def on_piles(position: Position, by_card: Mapping[int, Mark]) -> Marks:
    """Marks that are kept by the order of turning, shaped like the piles."""
    piles = pile_numbers(position.moves, position.level)
    return tuple(tuple(map(by_card.get, pile)) for pile in piles)


def clashes(layout: Layout, marks: Marks) -> list[Card]:
    """The cards whose place is filled or claimed twice, or that wait for each other in a ring.

    >>> clashes(Layout(piles=("7T", "", "", "")), ((3, 3), (), (), ()))
    [(0, 0), (0, 1)]
    >>> clashes(Layout(piles=("T7", "", "", "")), ((3, 3), (), (), ()))
    []
    """
    filled = []
    places: dict[Card, tuple[int, int]] = {}
    for pile, (ranks, row) in enumerate(zip(layout.piles, marks, strict=True)):
        for depth, (rank, mark) in enumerate(zip(ranks, row, strict=True)):
            if mark is None:
                continue
            place = SEQUENCES[mark - 1].index(rank)
            if place < layout.foundations[mark - 1]:
                filled.append((pile, depth))
            else:
                places[pile, depth] = (mark, place)
    claims = Counter(places.values())
    twice = [card for card, place in places.items() if claims[place] > 1]
    return sorted({*filled, *twice, *_in_rings(places)})


def proves_free(layout: Layout, marks: Marks) -> bool:
    """Marks on every pile card, without a clash, show that the piles are not locked."""
    return all(all(row) for row in marks) and not clashes(layout, marks)


def _in_rings(places: dict[Card, tuple[int, int]]) -> list[Card]:
    # Every move's answer runs this, so who waits for whom is a square of bits in one number.
    side, waits = len(places), 0
    for in_line in (
        sorted((pile, -depth, bit) for bit, (pile, depth) in enumerate(places)),
        sorted((mark, place, bit) for bit, (mark, place) in enumerate(places.values())),
    ):
        line, turn, ahead, level = -1, 0, 0, 0
        for its_line, its_turn, bit in in_line:
            if its_line != line:
                ahead = level = 0
            elif its_turn != turn:
                ahead |= level
            line, turn, level = its_line, its_turn, level | 1 << bit
            waits |= ahead << bit * side
    row, column = (1 << side) - 1, sum(1 << bit * side for bit in range(side))
    for card in range(side):
        # The product copies this card's row to each row that waits for it.
        waits |= (waits >> card & column) * (waits >> card * side & row)
    return [card for bit, card in enumerate(places) if waits >> bit * side + bit & 1]
