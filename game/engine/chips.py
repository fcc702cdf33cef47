"""The table's book-keeping: a chip for each pile, and the cards that go home by themselves.

It uses only what is face up, so it is free in every game. `js/engine/chips.js` is the page's copy.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from .cards import FOUNDATIONS, PILES, RANKS, SEQUENCES
from .layout import Layout
from .marks import Card, Mark, Marks, clashes
from .moves import RESIGN, STOCK
from .view import View

STEPS = tuple(map(int, FOUNDATIONS))
# For a pile whose top card has no mark: further than any two places are.
UNKNOWN_GAP = len(RANKS)
_PLACES = {
    (rank, step): place
    for step, sequence in zip(STEPS, SEQUENCES, strict=True)
    for place, rank in enumerate(sequence)
}

Changes = tuple[tuple[Card, Mark], ...]
# A pile's marked cards from the bottom up, each as its mark and its place in that foundation.
_Claims = list[tuple[int, int]]


class Chip(NamedTuple):
    pile: int
    mark: int
    gap: int | None  # None on an empty pile
    changes: Changes = ()  # to other cards' marks, without which it would not fit

    @property
    def move(self) -> str:
        return STOCK + PILES[self.pile]


def chips_for(view: View, marks: Marks) -> list[Chip | None]:
    """For each pile, the fitting mark with the smallest gap; on a tie, the one needed latest.

    If none fits but on the kings' pile, a chip may change one mark, or swap those of two cards.

    >>> from game.engine import Position, STOCK_CARDS
    >>> view = Position.start(STOCK_CARDS).play_all(["sa", "sb"]).view()
    >>> [chip and (chip.mark, chip.gap) for chip in chips_for(view, ((1,), (2,), (), ()))]
    [(2, 0), (3, 2), (3, None), (3, None)]
    """
    layout, rank = view.layout, view.turned
    if not rank:
        return [None] * len(layout.piles)
    marks = changed(marks, tuple((card, None) for card in clashes(layout, marks)))
    chips = _fitting(layout, marks, rank)
    if home_for(view, marks) or any(chip and not is_reserved(view, chip.pile) for chip in chips):
        return chips
    for changes in _changes(layout, marks):
        other = changed(marks, changes)
        better = [
            new._replace(changes=changes)
            for new, old in zip(_fitting(layout, other, rank), chips, strict=True)
            if new and (not old or (old.changes and _order(rank, new) < _order(rank, old)))
        ]
        if better and not clashes(layout, other):
            for chip in better:
                chips[chip.pile] = chip
    return chips


def kings_pile(view: View) -> int | None:
    """The last pile, until the last king is placed."""
    return len(view.piles) - 1 if view.turned == "K" or view.seen.count("K") < len(STEPS) else None


def is_reserved(view: View, pile: int) -> bool:
    """Whether the pile is kept for kings, and the turned card is not one."""
    return view.turned != "K" and pile == kings_pile(view)


def nearest(view: View, chips: Sequence[Chip | None]) -> Chip | None:
    """The chip to star. Kings go to their pile, and other cards only if nothing else fits."""

    def order(chip: Chip) -> tuple[bool, int, int]:
        return (chip.pile == kings_pile(view)) != (view.turned == "K"), *_order(rank, chip)

    rank = view.turned or ""
    return min(filter(None, chips), key=order, default=None)


def home_for(view: View, marks: Marks) -> int | None:
    """The shortest foundation that takes the turned card without spoiling a mark."""
    return _home(view.layout, marks, view.turned or "")


def ready_play(layout: Layout, marks: Marks) -> str | None:
    """The next parked card to go home: by its mark, or else to a place that none is marked for."""
    tops = [(pile, ranks[-1], marks[pile][-1]) for pile, ranks in enumerate(layout.piles) if ranks]
    needs = layout.needs
    for pile, rank, mark in tops:
        if mark and needs[mark - 1] == rank:
            return f"{PILES[pile]}{mark}"
    early = [
        (layout.foundations[step - 1], f"{PILES[pile]}{step}")
        for pile, rank, _ in tops
        if rank in needs and (step := _home(layout, marks, rank))
    ]
    return min(early)[1] if early else None


def changed(marks: Marks, changes: Changes) -> Marks:
    rows = list(marks)
    for (pile, depth), mark in changes:
        rows[pile] = (*rows[pile][:depth], mark, *rows[pile][depth + 1 :])
    return tuple(rows)


def marks_after(marks: Marks, move: str, mark: Mark = None) -> Marks:
    """
    >>> marks_after(((1,), (2,)), "sb", 3), marks_after(((1,), (2,)), "a1")
    (((1,), (2, 3)), ((), (2,)))
    """
    return tuple(
        row[:-1] if name == move[0] else (*row, mark) if name == move[1] else row
        for name, row in zip(PILES, marks, strict=False)
    )


# Which chip to tap, if there is any.
Pick: TypeAlias = Callable[[View, Sequence[Chip | None]], Chip | None]


def next_move(view: View, marks: Marks, pick: Pick = nearest) -> tuple[str, Marks]:
    """A move and the marks after it. It resigns when no pile has a chip."""
    if play := ready_play(view.layout, marks):
        return play, marks_after(marks, play)
    if step := home_for(view, marks):
        return f"{STOCK}{step}", marks
    if chip := pick(view, chips_for(view, marks)):
        return chip.move, marks_after(changed(marks, chip.changes), chip.move, chip.mark)
    return RESIGN, marks


def _order(rank: str, chip: Chip) -> tuple[int, int]:
    return -1 if chip.gap is None else chip.gap, -_PLACES[rank, chip.mark]


def _home(layout: Layout, marks: Marks, rank: str) -> int | None:
    heights = layout.foundations
    ready = [
        step
        for step in _open_steps(layout, marks, rank)
        if _PLACES[rank, step] == heights[step - 1]
    ]
    return min(ready, key=lambda step: heights[step - 1], default=None)


def _open_steps(layout: Layout, marks: Marks, rank: str) -> list[int]:
    """The foundations whose place for this rank is neither filled nor marked."""
    taken = {
        row[depth]
        for ranks, row in zip(layout.piles, marks, strict=True)
        if rank in ranks
        for depth, other in enumerate(ranks)
        if other == rank
    }
    heights = zip(STEPS, layout.foundations, strict=True)
    return [
        step
        for step, height in heights
        if step not in taken and _PLACES.get((rank, step), 0) >= height
    ]


def _fitting(layout: Layout, marks: Marks, rank: str) -> list[Chip | None]:
    claims = [
        [(mark, _PLACES[each, mark]) for each, mark in zip(ranks, row, strict=True) if mark]
        for ranks, row in zip(layout.piles, marks, strict=True)
    ]
    places = {step: _PLACES[rank, step] for step in _open_steps(layout, marks, rank)}

    def gap(pile: int, place: int) -> int | None:
        if not marks[pile]:
            return None
        return abs(claims[pile][-1][1] - place) if marks[pile][-1] else UNKNOWN_GAP

    def best(pile: int) -> Chip | None:
        limits = _first_waiting(claims, pile)
        chips = [
            Chip(pile, step, gap(pile, at)) for step, at in places.items() if at < limits[step]
        ]
        return min(chips, key=lambda chip: _order(rank, chip), default=None)

    return [best(pile) for pile in range(len(claims))]


def _first_waiting(claims: list[_Claims], pile: int) -> dict[int, int]:
    """On each foundation, the first place whose card would wait for one put on this pile.

    The new card waits for all earlier places of its own foundation, so it fits only before that.
    """
    limits = dict.fromkeys(STEPS, len(RANKS))
    waiting = [0] * len(claims)  # so many cards of each pile, from the bottom
    found = [(pile, len(claims[pile]))]
    while found:
        for each, count in found:
            for step, place in claims[each][waiting[each] : count]:
                limits[step] = min(limits[step], place)
            waiting[each] = count
        found = [
            (each, depth + 1)
            for each, row in enumerate(claims)
            for depth in range(waiting[each], len(row))
            if row[depth][1] > limits[row[depth][0]]
        ]
    return limits


def _changes(layout: Layout, marks: Marks) -> Iterator[Changes]:
    cards = [
        ((pile, depth), rank, mark)
        for pile, (ranks, row) in enumerate(zip(layout.piles, marks, strict=True))
        for depth, (rank, mark) in enumerate(zip(ranks, row, strict=True))
        if mark
    ]
    for card, rank, _ in cards:
        for step in _open_steps(layout, marks, rank):
            yield ((card, step),)
    for (card, rank, mark), (twin, twin_rank, twin_mark) in combinations(cards, 2):
        if rank == twin_rank:
            yield (card, twin_mark), (twin, mark)
