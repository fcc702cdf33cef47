"""Temporal-difference learning of a plan's value, from games played with fixed labels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.advisor.kernels.compiler import helper, kernel
from game.advisor.kernels.features import BLANK, LANES, describe
from game.advisor.kernels.intrinsics import copy_record, lowest_bit
from game.advisor.kernels.network import (
    LEAK,
    NARROW,
    WIDE,
    Network,
    Networks,
    Scratch,
    Scratches,
    evaluate,
    forget,
    forward,
    probability,
)
from game.advisor.kernels.plans import SLOTS, clear, make_child, placements

TRACE = 0.7  # the lambda of TD(lambda)
DENSE_SHARE = np.float32(0.3)  # the dense layers move at every step, so they take smaller ones

STEP = np.dtype(
    [
        ("lanes", np.uint16, LANES),  # the plan after this placement
        ("best", np.float64),  # the chance after the best placement that was open
        ("was_best", np.bool_),
    ],
    align=True,
)


@kernel
def learn_from_games(
    networks: Networks,
    scratches: Scratches,
    deals: NDArray[np.int64],
    slips: NDArray[np.float64],
    rate: float,
) -> NDArray[np.bool_]:
    """Play and learn from each deal in turn, and tell which were won.

    `slips` holds, for each card of each deal, how much log-odds its placement may give away.
    """
    network, scratch = networks[0], scratches[0]
    steps, gradient = np.zeros(SLOTS, STEP), np.zeros(WIDE, np.float32)
    won = np.zeros(len(deals), np.bool_)
    for game in range(len(deals)):
        placed = _play(network, scratch, deals[game], slips[game], steps)
        won[game] = placed == SLOTS
        target = 1.0 if won[game] else 0.0
        for turn in range(min(placed, SLOTS - 1) - 1, -1, -1):
            step = steps[turn]
            for lane in range(LANES):
                scratch.lanes[lane] = step.lanes[lane]
            forget(scratch)
            error = target - probability(forward(network, scratch))
            _descend(network, scratch, gradient, np.float32(rate * error))
            # What followed a slip says nothing about the position before it.
            target = step.best + TRACE * step.was_best * (target - step.best)
    return won


@helper
def _play(network: Network, scratch: Scratch, deal: Any, slips: Any, steps: Any) -> int:
    """Record a game in `steps`, and return how many cards found a place."""
    plan, child = scratch.plan, scratch.child
    clear(plan)
    forget(scratch)
    values = np.empty(32)
    for turn in range(SLOTS):
        rank = deal[turn]
        ways = placements(plan, rank)
        if not ways:
            return turn
        best, rest = -np.inf, ways
        while rest:
            way = lowest_bit(rest)
            rest &= rest - 1
            make_child(child, plan, rank, way)
            values[way] = evaluate(network, scratch, child)
            best = max(best, values[way])
        chosen, rest = lowest_bit(ways), ways
        worst = np.inf
        while rest:
            way = lowest_bit(rest)
            rest &= rest - 1
            if best - slips[turn] <= values[way] < worst:
                chosen, worst = way, values[way]
        make_child(child, plan, rank, chosen)
        copy_record(plan, child)
        describe(plan, steps[turn].lanes)
        steps[turn].best = probability(best)
        steps[turn].was_best = worst == best
    return SLOTS


@helper
def _descend(network: Network, scratch: Scratch, gradient: Any, step: Any) -> None:
    """One step down the cross-entropy of the plan that `forward` saw last."""
    one = np.float32(1)
    for unit in range(WIDE):
        gradient[unit] = 0
    network.last_bias += step * DENSE_SHARE
    for row in range(NARROW):
        share = step * network.last[row] * (one if scratch.narrow[row] > 0 else LEAK)
        network.last[row] += step * DENSE_SHARE * scratch.narrow[row]
        network.second_bias[row] += share * DENSE_SHARE
        for unit in range(WIDE):
            gradient[unit] += share * network.second[row, unit]
            network.second[row, unit] += share * DENSE_SHARE * scratch.wide[unit]
    for unit in range(WIDE):
        gradient[unit] *= one if scratch.wide[unit] > 0 else LEAK
    for lane in range(LANES):
        row = scratch.lanes[lane]
        if row != BLANK:
            for unit in range(WIDE):
                network.first[row, unit] += gradient[unit]
