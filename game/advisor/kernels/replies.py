"""What a set of labellings makes of the next card."""

import numpy as np

from .compiler import kernel
from .intrinsics import as_int, count_bits, lowest_bit
from .labels import Codes, Labellings, Values, build
from .network import Networks, Scratches, evaluate, probability
from .plans import (
    HOME,
    MAX_PLACEMENTS,
    SLOT_AT,
    SLOTS,
    SLOTS_OF,
    make_child,
    placements,
    settle,
)


@kernel
def expected_chance(
    networks: Networks, scratches: Scratches, table: Codes, labellings: Labellings
) -> float:
    """The mean, over the cards that may turn next, of the best reply under any labelling."""
    network, scratch = networks[0], scratches[0]
    plan, child = scratch.plan, scratch.child
    best = np.full(13, -99.0)
    for index in range(len(labellings)):
        build(plan, table, labellings[index])
        settle(plan)
        for rank in range(13):
            ways = placements(plan, rank)
            while ways:
                make_child(child, plan, rank, lowest_bit(ways))
                ways &= ways - 1
                best[rank] = max(best[rank], evaluate(network, scratch, child))
    total = 0.0
    for rank in range(13):
        total += count_bits(plan.unseen & SLOTS_OF[rank]) * probability(best[rank])
    return total / (SLOTS - len(table))


@kernel
def replies(
    networks: Networks,
    scratches: Scratches,
    table: Codes,
    labellings: Labellings,
    rank: int,
    lazy: bool,
) -> tuple[Codes, Values]:
    """Each table left by playing the ready cards and then placing `rank`, and its log-odds."""
    network, scratch = networks[0], scratches[0]
    plan, child = scratch.plan, scratch.child
    room = len(labellings) * MAX_PLACEMENTS
    tables, values = np.empty((room, len(table) + 1), np.uint8), np.empty(room)
    count = 0
    tops = np.zeros(4, np.int64)
    for index in range(len(labellings)):
        labels = labellings[index]
        build(plan, table, labels)
        for pile in range(4):
            tops[pile] = plan.top[pile]
        settle(plan)
        ways = placements(plan, rank)
        while ways:
            way = lowest_bit(ways)
            ways &= ways - 1
            make_child(child, plan, rank, way)
            values[count] = evaluate(network, scratch, child)
            target = way & 7
            played = plan.home
            if lazy:
                played = 0
                if target == HOME:
                    played = plan.waits_for[SLOT_AT[way >> 3, rank]]
                else:
                    top = tops[target]
                    while top != plan.top[target]:
                        played |= plan.waits_for[top]
                        top = plan.below[top]
            for card in range(len(table)):
                home = played >> as_int(labels[card]) & 1
                tables[count, card] = np.uint8(labels[card]) if home else table[card]
            parked = SLOTS + 13 * target + rank
            tables[count, len(table)] = SLOT_AT[way >> 3, rank] if target == HOME else parked
            count += 1
    return tables[:count], values[:count]
