"""List a table's labellings exhaustively, so that finding none is a proof of a lock."""

from typing import Any

import numpy as np

from .compiler import helper, kernel
from .intrinsics import as_int, copy_record, count_bits, lowest_bit
from .labels import Codes, Labellings, is_parked, pile_of, rank_of
from .plans import HOME, NO_SLOT, SLOTS, SLOTS_OF, Plan, Plans, clear, link, place


@helper
def _neighbour(table: Any, labels: Any, card: int, step: int) -> int:
    """The slot of the nearest labelled card above (step 1) or below (step -1) in the pile."""
    other = card + step
    while 0 <= other < len(table):
        same_pile = is_parked(table[other]) and pile_of(table[other]) == pile_of(table[card])
        if same_pile and labels[other] != NO_SLOT:
            return int(labels[other])
        other += step
    return NO_SLOT


@helper
def _tightest_card(plan: Plan, table: Any, labels: Any, blame: Any) -> tuple[int, int]:
    """The unlabelled card with the fewest open slots for its blame, and those slots."""
    tightest, fewest = NO_SLOT, 0
    for card in range(len(table)):
        if labels[card] == NO_SLOT:
            slots = plan.unseen & SLOTS_OF[rank_of(table[card])]
            below, above = _neighbour(table, labels, card, -1), _neighbour(table, labels, card, 1)
            if below != NO_SLOT:
                slots &= ~plan.holds_up[below]
            if above != NO_SLOT:
                slots &= ~plan.waits_for[above]
            if (
                tightest == NO_SLOT
                or count_bits(slots) * blame[tightest] < count_bits(fewest) * blame[card]
            ):
                tightest, fewest = card, slots
    return tightest, fewest


@kernel
def list_labellings(table: Codes, stack: Plans, limit: int) -> Labellings:
    """The first `limit` labellings without a cycle. `stack` is room for 49 plans."""
    found = np.empty((limit, len(table)), np.int8)
    labels = np.full(len(table), NO_SLOT, np.int8)
    cards, untried = np.zeros(SLOTS + 1, np.int64), np.zeros(SLOTS + 1, np.int64)
    blame = np.ones(len(table), np.int64)
    clear(stack[0])
    for card in range(len(table)):
        if not is_parked(table[card]):
            labels[card] = table[card]
            place(stack[0], as_int(table[card]), HOME)

    count = depth = 0
    cards[0], untried[0] = _tightest_card(stack[0], table, labels, blame)
    while depth >= 0 and count < limit:
        card = cards[depth]
        if card == NO_SLOT:
            for other in range(len(table)):
                found[count, other] = labels[other]
            count += 1
            depth -= 1
        elif not untried[depth]:
            labels[card] = NO_SLOT
            depth -= 1
        else:
            slot = labels[card] = lowest_bit(untried[depth])
            untried[depth] &= untried[depth] - 1
            depth += 1
            plan = stack[depth]
            copy_record(plan, stack[depth - 1])
            plan.unseen &= ~(1 << slot)
            link(plan, slot, _neighbour(table, labels, card, -1))
            link(plan, _neighbour(table, labels, card, 1), slot)
            cards[depth], untried[depth] = _tightest_card(plan, table, labels, blame)
            if limit == 1 and cards[depth] != NO_SLOT and not untried[depth]:
                # Cards that meet in dead ends go first, or a proof would be repeated for every
                # labelling of the cards that have no part in it.
                blame[card] += 1
                blame[cards[depth]] += 1
    return found[:count]
