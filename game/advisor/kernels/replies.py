"""What a set of labellings makes of the next card."""

from typing import Any

import numpy as np

from .compiler import helper, kernel
from .intrinsics import as_int, count_bits, lowest_bit
from .labels import Codes, Labellings, Values, build
from .network import Network, Networks, Scratch, Scratches, evaluate, probability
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

_FOCUS = 0.4


@kernel
def expected_chance(
    networks: Networks, scratches: Scratches, table: Codes, labellings: Labellings
) -> float:
    """The mean, over the cards that may turn next, of the best reply under any labelling."""
    return 1 - rate_ranks(networks[0], scratches[0], table, labellings, _FOCUS, np.ones(13))


@helper
def rate_ranks(
    network: Network, scratch: Scratch, table: Any, labellings: Any, focus: float, risks: Any
) -> float:
    """Lower each rank's risk to that of its best reply, and return the mean over the stock."""
    plan, child = scratch.plan, scratch.child
    mean_risk = 0.0
    for index in range(len(labellings)):
        build(plan, table, labellings[index], network.piles)
        settle(plan)
        total = 0.0
        for rank in range(13):
            # The weaker the labelling, the more dangerous a rank must be to be tried on it.
            ways = placements(plan, rank) if risks[rank] >= focus * index * mean_risk else 0
            while ways:
                make_child(child, plan, rank, lowest_bit(ways))
                ways &= ways - 1
                risks[rank] = min(risks[rank], probability(-evaluate(network, scratch, child)))
            total += count_bits(plan.unseen & SLOTS_OF[rank]) * risks[rank]
        mean_risk = total / (SLOTS - len(table))
    return mean_risk


@kernel
def replies(
    networks: Networks,
    scratches: Scratches,
    table: Codes,
    labellings: Labellings,
    rank: int,
) -> tuple[Codes, Values]:
    """Each table left by playing the ready cards and then placing `rank`, and its log-odds."""
    network, scratch = networks[0], scratches[0]
    plan, child = scratch.plan, scratch.child
    room = len(labellings) * MAX_PLACEMENTS
    tables, values = np.empty((room, len(table) + 1), np.uint8), np.empty(room)
    count = 0
    for index in range(len(labellings)):
        labels = labellings[index]
        build(plan, table, labels, network.piles)
        settle(plan)
        ways = placements(plan, rank)
        while ways:
            way = lowest_bit(ways)
            ways &= ways - 1
            make_child(child, plan, rank, way)
            values[count] = evaluate(network, scratch, child)
            target = way & 7
            for card in range(len(table)):
                home = plan.home >> as_int(labels[card]) & 1
                tables[count, card] = np.uint8(labels[card]) if home else table[card]
            parked = SLOTS + 13 * target + rank
            tables[count, len(table)] = SLOT_AT[way >> 3, rank] if target == HOME else parked
            count += 1
    return tables[:count], values[:count]
