"""What the network is told about a settled plan: a fixed number of lanes, each naming one input.

Most of it describes the unseen slots, since a game is lost when a card turns up that fits nowhere.
"""

from math import prod
from typing import Any

import numpy as np

from .compiler import helper
from .intrinsics import count_bits, highest_bit, lowest_bit
from .plans import MOST_PILES, NO_SLOT, RUN, SLOTS, SLOTS_OF, Plan, fitting

# Counts of cards are told exactly while small, and roughly after that.
_FINE = np.searchsorted([1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22], np.arange(64), side="right")
_ROUGH = np.searchsorted([1, 2, 3, 5, 8], np.arange(64), side="right")
_NEVER = 63

_BLOCKS = {
    "blank": (1,),
    "furthest_wait": (SLOTS, 4, RUN),
    "parked": (SLOTS, 2, 12),
    "waits": (SLOTS, 12),
    "cost": (SLOTS, 4, 6),
    "harm": (SLOTS, 6, 6),
    "relief": (SLOTS, 2, 12),
    "risk": (4, 12, 6),
    "rank": (13, 4, 5, 5),
    "rank_room": (4, 5, 5, 6),
    "pile_waits": (13, 13),
    "pile_room": (13, 13),
    "stock": (SLOTS + 1,),
}
_STARTS = np.cumsum([0, *map(prod, _BLOCKS.values())]).tolist()
(
    BLANK,
    _FURTHEST_WAIT,
    _PARKED,
    _WAITS,
    _COST,
    _HARM,
    _RELIEF,
    _RISK,
    _RANK,
    _RANK_ROOM,
    _PILE_WAITS,
    _PILE_ROOM,
    _STOCK,
    INPUTS,
) = _STARTS

_PER_SLOT = 5
_RANK_LANES = SLOTS * _PER_SLOT
_PILE_LANES = _RANK_LANES + 13 * 2
LANES = _PILE_LANES + MOST_PILES * 2 + 1


@helper
def describe(plan: Plan, lanes: Any) -> None:
    """Fill `lanes` with the inputs that are on. A lane with nothing to say holds `BLANK`."""
    for lane in range(LANES):
        lanes[lane] = BLANK
    stock = count_bits(plan.unseen)
    lanes[LANES - 1] = _STOCK + stock
    for pile in range(plan.piles):
        _describe_pile(plan, pile, stock // 4, lanes)
    for rank in range(13):
        _describe_rank(plan, rank, stock, lanes)


@helper
def _describe_pile(plan: Plan, pile: int, stage: int, lanes: Any) -> None:
    slot = top = plan.top[pile]
    waits = 12 if top == NO_SLOT else _FINE[count_bits(plan.waits_for[top] & plan.unseen)]
    shut_out = 12 if top == NO_SLOT else _FINE[count_bits(plan.holds_up[top] & plan.unseen)]
    lanes[_PILE_LANES + 2 * pile] = _PILE_WAITS + stage * 13 + waits
    lanes[_PILE_LANES + 2 * pile + 1] = _PILE_ROOM + stage * 13 + shut_out
    while slot != NO_SLOT:
        awaited = plan.waits_for[slot] & plan.unseen
        for foundation in range(4):
            run = awaited >> foundation * RUN & (1 << RUN) - 1
            furthest = _FURTHEST_WAIT + (slot * 4 + foundation) * RUN + highest_bit(run)
            lanes[slot * _PER_SLOT + foundation] = furthest if run else BLANK
        held_up = _FINE[count_bits(plan.holds_up[slot] & plan.unseen)]
        lanes[slot * _PER_SLOT + 4] = _PARKED + (slot * 2 + (slot == top)) * 12 + held_up
        slot = plan.below[slot]


@helper
def _describe_rank(plan: Plan, rank: int, stock: int, lanes: Any) -> None:
    slots = plan.unseen & SLOTS_OF[rank]
    copies = count_bits(slots)
    if not copies:
        return
    placeable = roomy = free = 0
    while slots:
        piles, cost = _describe_unseen(plan, lowest_bit(slots), copies, stock, lanes)
        slots &= slots - 1
        placeable += piles > 0
        roomy += piles > 1
        free += cost == 0
    lane = _RANK_LANES + 2 * rank
    lanes[lane] = _RANK + ((rank * 4 + copies - 1) * 5 + placeable) * 5 + free
    if roomy < copies:
        lanes[lane + 1] = _RANK_ROOM + (((copies - 1) * 5 + placeable) * 5 + roomy) * 6 + stock // 9


@helper
def _describe_unseen(plan: Plan, slot: int, copies: int, stock: int, lanes: Any) -> tuple[int, int]:
    """Returns how many piles the slot fits, and its cost on the cheapest.

    Cost is the unseen cards that a pile would newly wait for, and harm the unseen slots that
    would no longer fit it.
    """
    awaited = plan.waits_for[slot] & plan.unseen & ~(1 << slot)
    followers = plan.holds_up[slot] & ~(1 << slot)
    piles, cost, harm, cost_on_top = 0, _NEVER, _NEVER, _NEVER
    for pile in range(MOST_PILES):
        top, room = plan.top[pile], fitting(plan, pile)
        fits = room >> slot & 1
        barred = 0 if fits else _NEVER
        added = 0 if top == NO_SLOT else count_bits(awaited & ~plan.waits_for[top])
        piles += fits
        cost = min(cost, added | barred)
        cost_on_top = min(cost_on_top, _NEVER if top == NO_SLOT else added | barred)
        harm = min(harm, count_bits(followers & room) | barred)

    lane = slot * _PER_SLOT
    lanes[lane] = _WAITS + slot * 12 + _FINE[count_bits(awaited)]
    if piles:
        lanes[lane + 1] = _COST + (slot * 4 + piles - 1) * 6 + _ROUGH[cost]
        lanes[lane + 2] = _HARM + (slot * 6 + _ROUGH[harm]) * 6 + _ROUGH[cost_on_top]
    if piles < 2:
        relief = _FINE[_cards_until_relief(plan, slot)]
        lanes[lane + 3] = _RELIEF + (slot * 2 + piles) * 12 + relief
        if not piles:
            lanes[lane + 4] = _RISK + ((copies - 1) * 12 + relief) * 6 + stock // 9
    return piles, cost


@helper
def _cards_until_relief(plan: Plan, slot: int) -> int:
    """The fewest unseen cards that must come before one more pile takes this slot."""
    awaited = plan.waits_for[slot]
    fewest = _NEVER
    for pile in range(MOST_PILES):
        card, deepest = plan.top[pile], NO_SLOT
        while card != NO_SLOT and awaited >> card & 1:
            card, deepest = plan.below[card], card
        if deepest != NO_SLOT:
            fewest = min(fewest, count_bits(plan.waits_for[deepest] & plan.unseen))
    return fewest
