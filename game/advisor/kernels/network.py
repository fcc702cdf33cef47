"""The value of a settled plan: the log-odds of winning it without ever changing a label."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .compiler import helper
from .features import INPUTS, LANES, describe
from .plans import PLAN, Plan

WIDE = 96
NARROW = 16
LEAK = np.float32(1 / 32)
CERTAIN = 30.0  # the log-odds of a won plan, and minus that of a lost one

NETWORK = np.dtype(
    [
        ("first", np.float32, (INPUTS, WIDE)),  # row BLANK stays zero
        ("second", np.float32, (NARROW, WIDE)),
        ("second_bias", np.float32, NARROW),
        ("last", np.float32, NARROW),
        ("last_bias", np.float32),
        ("piles", np.int64),  # of the game that it values, and so of every plan made for it
    ],
    align=True,
)
LAYERS = ("first", "second", "second_bias", "last", "last_bias")
# The last plan's lanes and sums are kept, so that a similar plan pays only for what differs.
SCRATCH = np.dtype(
    [
        ("sums", np.float32, WIDE),
        ("wide", np.float32, WIDE),
        ("narrow", np.float32, NARROW),
        ("plan", PLAN),  # two plans for the caller to work in
        ("child", PLAN),
        ("lanes", np.uint16, LANES),
        ("summed", np.uint16, LANES),
        ("changed", np.uint16, LANES),
    ],
    align=True,
)
Network: TypeAlias = Any
Networks: TypeAlias = NDArray[np.void]  # how Python hands a network over: a kernel uses the first
Scratch: TypeAlias = Any
Scratches: TypeAlias = NDArray[np.void]


def new_scratch() -> Scratches:
    """Made outside the kernels: there, a record does not keep the array behind it alive."""
    return np.zeros(1, SCRATCH)


def blank_network(piles: int, count: int) -> Networks:
    """All zeros, and on a cache line's edge, so that no vector load straddles two lines."""
    memory = np.zeros(count * NETWORK.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    networks = memory[start : start + count * NETWORK.itemsize].view(NETWORK)
    networks["piles"] = piles
    return networks


@helper
def forget(scratch: Scratch) -> None:
    """Start the sums afresh, as is needed once the weights have changed."""
    for unit in range(WIDE):
        scratch.sums[unit] = 0
    for lane in range(LANES):
        scratch.summed[lane] = 0


@helper
def forward(network: Network, scratch: Scratch) -> float:
    """The network's output for `scratch.lanes`."""
    changes = np.uint64(0)
    for lane in range(LANES):
        scratch.changed[changes] = lane
        changes += np.uint64(scratch.lanes[lane] != scratch.summed[lane])
    for change in range(changes):
        lane = scratch.changed[change]
        new, old = scratch.lanes[lane], scratch.summed[lane]
        scratch.summed[lane] = new
        for unit in range(WIDE):
            scratch.sums[unit] += network.first[new, unit] - network.first[old, unit]

    for unit in range(WIDE):
        scratch.wide[unit] = max(scratch.sums[unit], scratch.sums[unit] * LEAK)
    output = network.last_bias
    for row in range(NARROW):
        total = network.second_bias[row]
        for unit in range(WIDE):
            total += network.second[row, unit] * scratch.wide[unit]
        scratch.narrow[row] = max(total, total * LEAK)
        output += network.last[row] * scratch.narrow[row]
    return float(output)


@helper
def evaluate(network: Network, scratch: Scratch, plan: Plan) -> float:
    if not plan.unseen:
        return CERTAIN
    describe(plan, scratch.lanes)
    return forward(network, scratch)


@helper
def probability(log_odds: float) -> float:
    chance: float = 1 / (1 + np.exp(-log_odds))
    return chance
