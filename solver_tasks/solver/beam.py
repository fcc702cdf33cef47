"""One layer of a beam of plans: rate every placement of a card, then keep the best."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.advisor.kernels.compiler import helper, kernel
from game.advisor.kernels.intrinsics import count_bits, lowest_bit
from game.advisor.kernels.labels import Codes, Labellings, Values, build
from game.advisor.kernels.network import Networks, Scratches, evaluate
from game.advisor.kernels.plans import (
    ALL_SLOTS,
    MAX_PLACEMENTS,
    MOST_PILES,
    NO_SLOT,
    SLOTS_OF,
    Plan,
    Plans,
    make_child,
    placements,
    settle,
)

WAYS = 32  # a choice is `WAYS * parent + way`


@kernel
def build_all(plans: Plans, table: Codes, labellings: Labellings, piles: int) -> None:
    for index in range(len(labellings)):
        build(plans[index], table, labellings[index], piles)
        settle(plans[index])


@helper
def _is_doomed(plan: Plan, stock: Any, copies: Any, tops: Any) -> bool:
    """Whether some card will find no place even in an easier game.

    In that game a card takes no room, and fills every slot of its rank that has a place.
    """
    for pile in range(MOST_PILES):
        tops[pile] = plan.top[pile]
    missing = plan.unseen
    for turn in range(1, len(stock)):
        fitting = 0
        for pile in range(plan.piles):
            while tops[pile] != NO_SLOT and not plan.waits_for[tops[pile]] & missing:
                tops[pile] = plan.below[tops[pile]]
            fitting |= ALL_SLOTS if tops[pile] == NO_SLOT else ~plan.holds_up[tops[pile]]
        if not plan.unseen & ~fitting:
            return False
        slots = plan.unseen & SLOTS_OF[stock[turn]] & fitting
        if count_bits(slots) < copies[turn]:
            return True
        missing &= ~slots
    return False


@kernel
def rate_choices(
    networks: Networks, scratches: Scratches, plans: Plans, stock: NDArray[np.int64]
) -> tuple[NDArray[np.int32], Values]:
    """The placements of the stock's first card that are not doomed, and their log-odds."""
    network, scratch, rank = networks[0], scratches[0], stock[0]
    tops, copies, turned = (
        np.zeros(MOST_PILES, np.int64),
        np.zeros(len(stock), np.int64),
        np.zeros(13, np.int64),
    )
    for turn in range(1, len(stock)):
        turned[stock[turn]] += 1
        copies[turn] = turned[stock[turn]]
    room = len(plans) * MAX_PLACEMENTS
    choices, values = np.empty(room, np.int32), np.empty(room)
    count = 0
    for parent in range(len(plans)):
        ways = placements(plans[parent], rank)
        while ways:
            way = lowest_bit(ways)
            ways &= ways - 1
            make_child(scratch.child, plans[parent], rank, way)
            if _is_doomed(scratch.child, stock, copies, tops):
                continue
            choices[count] = WAYS * parent + way
            values[count] = evaluate(network, scratch, scratch.child)
            count += 1
    return choices[:count], values[:count]


@helper
def _same(plan: Plan, other: Plan) -> bool:
    """Equal but for the order of the piles. A proof cannot rest on the keys alone."""
    if plan.key != other.key or plan.home != other.home or plan.unseen != other.unseen:
        return False
    parked = ALL_SLOTS & ~plan.home & ~plan.unseen
    while parked and plan.below[lowest_bit(parked)] == other.below[lowest_bit(parked)]:
        parked &= parked - 1
    return not parked


@kernel
def fill_layer(
    children: Plans, plans: Plans, rank: int, choices: NDArray[np.int32]
) -> tuple[NDArray[np.int32], bool]:
    """Fill `children` from the choices in order, without repeats.

    Returns the choices taken, and whether all were looked at.
    """
    size = 2 * len(children) + 1
    index_by_key: Any = np.full(size, -1, np.int32)
    taken = np.empty(len(children), np.int32)
    count = 0
    for choice in choices:
        if count == len(children):
            return taken, False
        child = children[count]
        make_child(child, plans[choice // WAYS], rank, choice % WAYS)
        cell = child.key % size
        while index_by_key[cell] >= 0 and not _same(child, children[index_by_key[cell]]):
            cell = (cell + 1) % size
        if index_by_key[cell] < 0:
            index_by_key[cell], taken[count] = count, choice
            count += 1
    return taken[:count], True
