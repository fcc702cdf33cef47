"""A plan is a layout in which every pile card is labelled with the slot it is meant to fill.

A slot is one of the 48 places on the foundations. It waits for the slot before it, and a pile
card also waits for the card above it. A game is won exactly when every slot has its card and
nothing waits for itself. Sets of slots are bit masks.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.engine import PILES, RANKS, STOCK_CARDS

from .compiler import helper
from .intrinsics import copy_record, lowest_bit

SLOTS = 48
RUN = 12  # slots on one foundation
ALL_SLOTS = (1 << SLOTS) - 1
NO_SLOT = -1
# Loops run over all of these, and so unroll. A pile that a level lacks fits nothing.
MOST_PILES = len(PILES)
HOME = MOST_PILES  # as a target, after the piles
MAX_PLACEMENTS = 16

RANK_OF = np.array([RANKS.index(card) for card in STOCK_CARDS])
SLOTS_OF = np.array(
    [sum(1 << int(s) for s in np.flatnonzero(rank == RANK_OF)) for rank in range(13)]
)
SLOT_AT = np.array(
    [
        [STOCK_CARDS.find(card, first, first + RUN) for card in RANKS]
        for first in range(0, SLOTS, RUN)
    ]
)

# Kernels pass records by address, where arrays would pay for reference counting at every call.
PLAN = np.dtype(
    [
        ("waits_for", np.int64, SLOTS),  # per slot, transitively, itself included
        ("holds_up", np.int64, SLOTS),  # the same relation, read the other way
        ("unseen", np.int64),
        ("home", np.int64),
        ("key", np.int64),  # equal for plans that differ only in the order of the piles
        ("below", np.int8, SLOTS),
        ("top", np.int8, MOST_PILES),
        ("piles", np.int8),  # how many the level has
    ],
    align=True,
)
Plan: TypeAlias = Any
Plans: TypeAlias = NDArray[np.void]

_KEYS = np.random.RandomState(0).randint(1, 1 << 62, (SLOTS, SLOTS + 2), dtype=np.int64)
_ON_FLOOR, _AT_HOME = SLOTS, SLOTS + 1


@helper
def clear(plan: Plan, piles: int) -> None:
    """Make this the plan of a game that has not begun."""
    for slot in range(SLOTS):
        first = slot - slot % RUN
        plan.waits_for[slot] = (2 << slot) - (1 << first)
        plan.holds_up[slot] = (1 << first + RUN) - (1 << slot)
        plan.below[slot] = NO_SLOT
    for pile in range(MOST_PILES):
        plan.top[pile] = NO_SLOT
    plan.piles = piles
    plan.unseen = ALL_SLOTS
    plan.home = 0
    plan.key = 0


@helper
def is_ready(plan: Plan, slot: int) -> bool:
    return bool(plan.waits_for[slot] & ~plan.home == 1 << slot)


@helper
def fitting(plan: Plan, pile: int) -> int:
    """The unseen slots that can be parked on a pile without closing a cycle."""
    top = plan.top[pile]
    slots: int = plan.unseen if top == NO_SLOT else plan.unseen & ~plan.holds_up[top]
    return slots if pile < plan.piles else 0


@helper
def _link_key(slot: int, below: int) -> int:
    key: int = _KEYS[slot, _ON_FLOOR if below == NO_SLOT else below]
    return key


@helper
def link(plan: Plan, upper: int, lower: int) -> None:
    """Make one slot wait for another, which lies above it in a pile."""
    if upper != NO_SLOT and lower != NO_SLOT:
        earlier, later = plan.waits_for[upper], plan.holds_up[lower]
        for other in range(SLOTS):
            plan.waits_for[other] |= earlier & -(later >> other & 1)
            plan.holds_up[other] |= later & -(earlier >> other & 1)


@helper
def place(plan: Plan, slot: int, target: int) -> None:
    """Give an unseen slot its card: at home if it is ready, or on a pile that it fits."""
    plan.unseen &= ~(1 << slot)
    if target == HOME:
        plan.home |= 1 << slot
        plan.key ^= _KEYS[slot, _AT_HOME]
        return
    covered = plan.top[target]
    plan.below[slot] = covered
    plan.top[target] = slot
    plan.key ^= _link_key(slot, covered)
    link(plan, slot, covered)


@helper
def play_top(plan: Plan, pile: int) -> None:
    slot = plan.top[pile]
    plan.top[pile] = plan.below[slot]
    plan.home |= 1 << slot
    plan.key ^= _link_key(slot, plan.below[slot]) ^ _KEYS[slot, _AT_HOME]


@helper
def settle(plan: Plan) -> None:
    """Play every pile card that is ready. While the labels stand, that is never wrong."""
    moved = True
    while moved:
        moved = False
        for pile in range(MOST_PILES):
            while plan.top[pile] != NO_SLOT and is_ready(plan, plan.top[pile]):
                play_top(plan, pile)
                moved = True


@helper
def placements(plan: Plan, rank: int) -> int:
    """The ways to place a rank on a settled plan, as a mask with bit `8 * foundation + target`.

    A ready slot only goes home, and of several empty piles only the first is offered.
    """
    ways = 0
    slots = plan.unseen & SLOTS_OF[rank]
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        targets = 0
        if is_ready(plan, slot):
            targets = 1 << HOME
        else:
            empty = 0
            for pile in range(plan.piles):
                if plan.top[pile] == NO_SLOT:
                    empty |= 1 << pile
                else:
                    targets |= (fitting(plan, pile) >> slot & 1) << pile
            targets |= empty & -empty
        ways |= targets << 8 * (slot // RUN)
    return ways


@helper
def make_child(child: Plan, plan: Plan, rank: int, way: int) -> None:
    """Write into `child` the settled plan that one of the `placements` leads to."""
    copy_record(child, plan)
    place(child, SLOT_AT[way >> 3, rank], way & 7)
    settle(child)
