"""List a table's labellings exhaustively, so that finishing without one is a proof of a lock."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .compiler import helper, kernel
from .intrinsics import as_int, copy_record, count_bits, lowest_bit
from .labels import Codes, Labellings, is_parked, pile_of, rank_of
from .plans import (
    HOME,
    MOST_PILES,
    NO_SLOT,
    SLOTS,
    SLOTS_OF,
    Plan,
    Plans,
    clear,
    link,
    place,
)

_CARD = np.dtype(
    [
        ("pile", np.int64),
        ("allowed", np.int64),  # the slots that it may ever have
        ("open", np.int64),  # those that it may have now
        ("slot", np.int64),
        ("below", np.int64),  # the slot of the nearest labelled card under it
        ("above", np.int64),
        ("blame", np.int64),
    ],
    align=True,
)


@helper
def _tightest_card(plan: Plan, cards: Any, nearest: Any) -> int:
    """Bring the unlabelled cards up to date; which has the fewest open slots for its blame?"""
    for pile in range(HOME + 1):
        nearest[pile] = NO_SLOT
    for index in range(len(cards)):
        card = cards[index]
        if card.slot != NO_SLOT:
            nearest[card.pile] = card.slot
        else:
            card.below, card.open = nearest[card.pile], card.allowed & plan.unseen
            if card.below != NO_SLOT:
                card.open &= ~plan.holds_up[card.below]

    for pile in range(HOME + 1):
        nearest[pile] = NO_SLOT
    tightest, fewest, blame = NO_SLOT, SLOTS, 0
    for index in range(len(cards) - 1, -1, -1):
        card = cards[index]
        if card.slot != NO_SLOT:
            nearest[card.pile] = card.slot
        else:
            card.above = nearest[card.pile]
            if card.above != NO_SLOT:
                card.open &= ~plan.waits_for[card.above]
            if count_bits(card.open) * blame <= fewest * card.blame:
                tightest, fewest, blame = index, count_bits(card.open), card.blame
    return tightest


@kernel
def search_labellings(
    table: Codes, allowed: NDArray[np.int64], stack: Plans, limit: int, steps: int
) -> tuple[Labellings, int, bool]:
    """The first `limit` labellings without a cycle that give each card an `allowed` slot.

    A step tries one slot for one card. Also returns the steps taken, and whether the search came
    to its end within `steps`. `stack` is room for 49 plans.
    """
    found = np.empty((limit, len(table)), np.int8)
    cards: Any = np.empty(len(table), _CARD)
    nearest = np.empty(HOME + 1, np.int64)
    chosen, untried = np.zeros(SLOTS + 1, np.int64), np.zeros(SLOTS + 1, np.int64)
    belows, aboves = np.zeros(SLOTS + 1, np.int64), np.zeros(SLOTS + 1, np.int64)
    clear(stack[0], as_int(MOST_PILES))  # no card is parked here, so any number would do
    for index in range(len(table)):
        card, code = cards[index], table[index]
        card.allowed, card.blame = allowed[index] & SLOTS_OF[rank_of(code)], 1
        card.pile, card.slot = pile_of(code), NO_SLOT
        if not is_parked(code):
            card.pile, card.slot = HOME, code
            place(stack[0], as_int(code), HOME)

    count = depth = taken = 0
    descended = True
    while depth >= 0 and count < limit:
        if descended:
            descended = False
            chosen[depth] = _tightest_card(stack[depth], cards, nearest)
            if chosen[depth] == NO_SLOT:
                for index in range(len(table)):
                    found[count, index] = cards[index].slot
                count += 1
                depth -= 1
                continue
            card = cards[chosen[depth]]
            untried[depth], belows[depth], aboves[depth] = card.open, card.below, card.above
            if depth and not card.open:
                # Cards that meet in dead ends go first, or a proof would be repeated for every
                # labelling of the cards that have no part in it.
                card.blame += 1
                cards[chosen[depth - 1]].blame += 1
        card = cards[chosen[depth]]
        if not untried[depth]:
            card.slot = NO_SLOT
            depth -= 1
        elif taken == steps:
            return found[:count], taken, False
        else:
            taken += 1
            slot = card.slot = lowest_bit(untried[depth])
            untried[depth] &= untried[depth] - 1
            plan = stack[depth + 1]
            copy_record(plan, stack[depth])
            plan.unseen &= ~(1 << slot)
            link(plan, slot, belows[depth])
            link(plan, aboves[depth], slot)
            depth += 1
            descended = True
    return found[:count], taken, True
