"""The chips against a brute force that knows only `clashes`, on seeded tables."""

import random
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from game.engine import PILES, RANKS, SEQUENCES, STOCK, Level, Position, clashes, shuffled_deal
from game.engine.chips import (
    UNKNOWN_GAP,
    changed,
    chips_for,
    home_for,
    is_reserved,
    marks_after,
    nearest,
    ready_play,
)

STEPS = (1, 2, 3, 4)
on_both_sizes = pytest.mark.parametrize("level", [Level.CLASSIC, Level.EXPERT])


@cache
def tables(level):
    """Each position of some careless games. In every other game, marks are also set by hand."""
    rng, found = random.Random(level.value), []
    for game in range(16):
        position, marks = Position.start(shuffled_deal(rng), level), ((),) * len(level.piles)
        while position.turned:
            view = position.view()
            if game % 2 and any(marks) and rng.random() < 0.15:
                card, _, _ = rng.choice(parked(view, marks))
                marks = changed(marks, ((card, rng.choice([None, *STEPS])),))
            found.append((position, view, marks))
            move, mark = ready_play(view.layout, marks), None
            if not move and (step := home_for(view, marks)):
                move = f"{STOCK}{step}"
            if not move and (chips := list(filter(None, chips_for(view, marks)))):
                chip = rng.choice(chips)
                move, mark, marks = chip.move, chip.mark, changed(marks, chip.changes)
            if not move:
                break
            position, marks = position.play(move), marks_after(marks, move, mark)
    return found


def parked(view, marks):
    return [
        ((pile, depth), rank, marks[pile][depth])
        for pile, ranks in enumerate(view.piles)
        for depth, rank in enumerate(ranks)
    ]


def sound(view, marks):
    return changed(marks, tuple((card, None) for card in clashes(view.layout, marks)))


def place(rank, step):
    return SEQUENCES[step - 1].index(rank)


def fitting(view, marks, pile):
    """Each mark that leaves no clash there, with its gap: the nearest first, then the latest."""
    move, options = STOCK + PILES[pile], []
    for step in STEPS:
        if not clashes(view.layout.move(move, view.turned), marks_after(marks, move, step)):
            gap = UNKNOWN_GAP if marks[pile] else None
            if marks[pile] and (top := marks[pile][-1]):
                gap = abs(place(view.piles[pile][-1], top) - place(view.turned, step))
            options.append((step, gap))
    return sorted(options, key=lambda each: (each[1] or 0, -place(view.turned, each[0])))


def is_stuck(view, marks):
    free = [pile for pile in range(len(marks)) if not is_reserved(view, pile)]
    return not home_for(view, marks) and not any(fitting(view, marks, pile) for pile in free)


def remarkings(view, marks):
    """One mark changed, or those of two cards of a rank swapped."""
    cards = [each for each in parked(view, marks) if each[2]]
    single = [((card, step),) for card, _, _ in cards for step in STEPS]
    swaps = [((a[0], b[2]), (b[0], a[2])) for a, b in combinations(cards, 2) if a[1] == b[1]]
    return [changed(marks, changes) for changes in single + swaps]


@on_both_sizes
def test_a_chip_is_the_fitting_mark_with_the_smallest_gap_and_the_latest_on_a_tie(level):
    ties = 0
    for _, view, marks in tables(level):
        for pile, chip in enumerate(chips_for(view, marks)):
            if options := fitting(view, sound(view, marks), pile):
                assert chip == (pile, *options[0], ())
                ties += len(options) > 1 and options[0][1] == options[1][1] is not None
            else:
                assert chip is None or chip.changes
    assert ties > 5


@on_both_sizes
def test_a_changing_chip_comes_only_when_nothing_fits_and_leaves_no_clash(level):
    sizes = set()
    for _, view, given in tables(level):
        marks = sound(view, given)
        for chip in chips_for(view, given):
            if chip and chip.changes:
                sizes.add(len(chip.changes))
                assert is_stuck(view, marks)
                after = marks_after(changed(marks, chip.changes), chip.move, chip.mark)
                assert not clashes(view.layout.move(chip.move, view.turned), after)
    assert sizes == {1, 2}


@on_both_sizes
def test_when_nothing_fits_each_pile_gets_the_nearest_chip_that_a_change_allows(level):
    outcomes = set()
    for _, view, given in tables(level):
        if is_stuck(view, marks := sound(view, given)):
            others = [each for each in remarkings(view, marks) if not clashes(view.layout, each)]
            for pile, chip in enumerate(chips_for(view, given)):
                if not fitting(view, marks, pile):
                    gaps = [gap for other in others for _, gap in fitting(view, other, pile)]
                    assert (chip and chip.gap) == min(gaps, default=None)
                    outcomes.add(bool(chip))
    assert outcomes == {True, False}


@on_both_sizes
def test_a_card_is_sent_home_exactly_when_that_spoils_no_mark(level):
    held_back = 0
    for _, view, given in tables(level):
        marks = sound(view, given)
        needing = [step for step in STEPS if view.layout.needs[step - 1] == view.turned]
        safe = [s for s in needing if not clashes(view.layout.move(f"s{s}", view.turned), marks)]
        shortest = min(safe, key=lambda step: view.foundations[step - 1], default=None)
        assert home_for(view, marks) == shortest
        held_back += bool(needing and not safe)
        if play := ready_play(view.layout, marks):
            assert not clashes(view.layout.move(play, None), marks_after(marks, play))
    assert held_back


@on_both_sizes
def test_the_star_keeps_a_pile_for_kings_and_is_otherwise_on_the_smallest_gap(level):
    for _, view, marks in tables(level):
        chips = chips_for(view, marks)
        if not (star := nearest(view, chips)):
            assert not any(chips)
        elif view.turned == "K" and chips[-1]:
            assert star == chips[-1]
        else:
            allowed = chips[:-1] if view.unseen["K"] and any(chips[:-1]) else chips
            gaps = [-1 if chip.gap is None else chip.gap for chip in allowed if chip]
            assert star in allowed
            assert (-1 if star.gap is None else star.gap) == min(gaps)


def test_chips_depend_on_neither_the_stock_nor_peeks_card_nor_the_order_of_play():
    rng = random.Random(0)
    for position, view, marks in tables(Level.CLASSIC):
        rest = position.deal[len(view.seen) :]
        redealt = position._replace(deal=view.seen + "".join(rng.sample(rest, len(rest)))).view()
        other = replace(redealt, level=Level.PEEK, next=rng.choice(RANKS), moves=())
        chips = chips_for(view, marks)
        assert chips_for(other, marks) == chips
        assert nearest(other, chips) == nearest(view, chips)
