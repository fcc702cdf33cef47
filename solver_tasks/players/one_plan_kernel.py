"""The compiled game loop of the weak players."""

import numpy as np
from numpy.typing import NDArray

from game.advisor.kernels.compiler import helper, kernel
from game.advisor.kernels.intrinsics import copy_record, count_bits, lowest_bit
from game.advisor.kernels.network import Networks, Scratches, evaluate
from game.advisor.kernels.plans import Plan, clear, fitting, make_child, placements

WHIMS = 1021  # a prime, so that every turn reads its own stretch of them
_DEAD_END = 100.0


@helper
def _room(plan: Plan) -> float:
    """The rule of thumb: leave every card that is still to come as many piles as you can.

    A card's last pile counts for the most.
    """
    one = two = three = four = 0  # the unseen slots that fit at least so many piles
    for pile in range(plan.piles):
        slots = fitting(plan, pile)
        one, two, three, four = (
            one | slots,
            two | one & slots,
            three | two & slots,
            four | three & slots,
        )
    return float(4 * count_bits(one) + 2 * count_bits(two) + count_bits(three) + count_bits(four))


@kernel
def place_cards(
    networks: Networks,
    scratches: Scratches,
    cards: NDArray[np.int64],
    whims: NDArray[np.float64],
    by_rule: bool,
    peeking: bool,
) -> NDArray[np.int64]:
    """The way chosen for each card, until one has no place.

    A choice reads no later card, except that a peeking player leaves a place for the next.
    """
    network, scratch = networks[0], scratches[0]
    plan, child = scratch.plan, scratch.child
    clear(plan, network.piles)
    chosen = np.empty(len(cards), np.int64)
    for turn in range(len(cards)):
        rank = cards[turn]
        ways, best = placements(plan, rank), -np.inf
        if not ways:
            return chosen[:turn]
        while ways:
            way = lowest_bit(ways)
            ways &= ways - 1
            make_child(child, plan, rank, way)
            value = _room(child) if by_rule else evaluate(network, scratch, child)
            value += whims[((turn * 13 + rank) * 32 + way) % WHIMS]
            if peeking and turn + 1 < len(cards) and not placements(child, cards[turn + 1]):
                value -= _DEAD_END
            if value > best:
                chosen[turn], best = way, value
        make_child(child, plan, rank, chosen[turn])
        copy_record(plan, child)
    return chosen
