"""Search for the best labellings of a table.

A table (see `game.advisor.encoding`) has a code for each card placed so far, in the order of the
deal. A labelling has a slot for each of those cards.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .compiler import helper, kernel
from .intrinsics import as_int, lowest_bit
from .network import Networks, Scratches, evaluate
from .plans import (
    HOME,
    NO_SLOT,
    RANK_OF,
    SLOTS,
    SLOTS_OF,
    Plan,
    clear,
    fitting,
    place,
    settle,
)

Codes: TypeAlias = NDArray[np.uint8]
Labellings: TypeAlias = NDArray[np.int8]  # one a row
Values: TypeAlias = NDArray[np.float64]

_KEYS = np.random.RandomState(1).randint(1, 1 << 56, (SLOTS, SLOTS), dtype=np.int64)


@helper
def is_parked(code: int) -> bool:
    return code >= SLOTS


@helper
def pile_of(code: int) -> int:
    return (code - SLOTS) // 13


@helper
def rank_of(code: int) -> int:
    return (code - SLOTS) % 13 if is_parked(code) else int(RANK_OF[code])


@helper
def build(plan: Plan, table: Any, labels: Any, piles: int) -> bool:
    """Write the plan of a labelled table, not yet settled. False if it has a cycle."""
    clear(plan, piles)
    for card in range(len(table)):
        slot = as_int(labels[card])
        target = pile_of(table[card]) if is_parked(table[card]) else HOME
        if target != HOME and not fitting(plan, target) >> slot & 1:
            return False
        place(plan, slot, target)
    return True


@helper
def _give(labels: Any, card: int, slot: int) -> None:
    """Give a card a slot. Whichever card had it gets this card's old one."""
    for other in range(len(labels)):
        if labels[other] == slot:
            labels[other] = labels[card]
    labels[card] = slot


@helper
def _is_new(tried: Any, labels: Any) -> bool:
    """Look a labelling up in a hash set, and add it."""
    key = 1
    for card in range(len(labels)):
        key += _KEYS[card, labels[card]]
    index = key & len(tried) - 1
    while tried[index] and tried[index] != key:
        index = index + 1 & len(tried) - 1
    new: bool = tried[index] == 0
    tried[index] = key
    return new


@helper
def _carry_over(table: Any, seeds: Any, found: Any) -> int:
    """Fit the labellings of an earlier table, at most one card shorter, to this one."""
    count, known, last = 0, seeds.shape[1], len(table) - 1
    for seed in range(len(seeds)):
        slots = 1 if known > last else SLOTS_OF[rank_of(table[last])]
        for card in range(known if known == last else 0):
            slots &= ~(1 << as_int(seeds[seed, card]))
        while slots:
            labels = found[count]
            for card in range(len(table)):
                labels[card] = seeds[seed, card] if card < known else lowest_bit(slots)
            for card in range(len(table)):
                if not is_parked(table[card]) and labels[card] != table[card]:
                    _give(labels, card, table[card])
            slots &= slots - 1
            count += 1
    return count


@helper
def add_neighbours(table: Any, found: Any, source: int, count: int) -> int:
    """Append every labelling that is one swap away from `found[source]`."""
    taken = 0
    for card in range(len(table)):
        if not is_parked(table[card]):
            taken |= 1 << as_int(table[card])
    for card in range(len(table)):
        if is_parked(table[card]):
            taken |= 1 << as_int(found[source, card])
            slots = SLOTS_OF[rank_of(table[card])] & ~taken
            while slots:
                for other in range(len(table)):
                    found[count, other] = found[source, other]
                _give(found[count], card, lowest_bit(slots))
                slots &= slots - 1
                count += 1
    return count


@kernel
def relabel(
    networks: Networks, scratches: Scratches, table: Codes, seeds: Labellings, effort: int
) -> tuple[Labellings, Values]:
    """Carry `seeds` over, then try every swap in the best labelling left, `effort` times.

    Returns the labellings without a cycle that were met, and their log-odds.
    """
    network, scratch = networks[0], scratches[0]
    plan = scratch.plan
    room = 4 * len(seeds) + effort * 3 * len(table) + 1
    found, values = np.empty((room, len(table)), np.int8), np.empty(room)
    expanded = np.zeros(room, np.bool_)
    size = 64
    while size < 2 * room:
        size *= 2
    tried = np.zeros(size, np.int64)

    count, end = 0, _carry_over(table, seeds, found)
    for round_ in range(effort + 1):
        for index in range(count, end):
            if _is_new(tried, found[index]) and build(plan, table, found[index], network.piles):
                settle(plan)
                values[count] = evaluate(network, scratch, plan)
                for card in range(len(table)):
                    found[count, card] = found[index, card]
                count += 1
        best = NO_SLOT
        for index in range(count):
            if not expanded[index] and (best == NO_SLOT or values[index] > values[best]):
                best = index
        if best == NO_SLOT or round_ == effort:
            break
        expanded[best] = True
        end = add_neighbours(table, found, best, count)
    return found[:count], values[:count]
