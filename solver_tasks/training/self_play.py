"""Temporal-difference learning of a plan's value, from games that the network plays itself."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.advisor.kernels.compiler import helper, kernel
from game.advisor.kernels.features import BLANK, LANES
from game.advisor.kernels.network import (
    LEAK,
    NARROW,
    WIDE,
    Network,
    Networks,
    Scratch,
    Scratches,
    forget,
    forward,
    probability,
)
from game.advisor.kernels.plans import SLOTS

from .recording import new_desk, record_game

TRACE, BONUS_TRACE = 0.7, 0.5  # the lambda of TD(lambda)
DENSE_SHARE = np.float32(0.3)  # the dense layers move at every step, so they take smaller ones
CHOICES = SLOTS - 1  # the last card of a sound plan always goes straight home

# Taken off at every card, so that values stay near nought however long the stock is.
USUAL_BONUS = 0.4
# In bonuses. A loss costs a hundred, but the player in use relabels its way out of most of these.
DEAD_END = 5.0


@kernel
def learn_from_games(
    networks: Networks,
    scratches: Scratches,
    deals: NDArray[np.int64],
    slips: NDArray[np.float64],
    rate: float,
    swaps: bool,
) -> NDArray[np.bool_]:
    """Play each deal in turn and learn the chance of winning. Tell which were won.

    `slips` holds, for each card of each deal, how much log-odds its placement may give away.
    """
    network, scratch, desk = networks[0], scratches[0], new_desk()
    gradient, won = np.zeros(WIDE, np.float32), np.zeros(len(deals), np.bool_)
    for game in range(len(deals)):
        placed = record_game(network, scratch, desk, deals[game], slips[game], 0.0, swaps)
        won[game] = placed == SLOTS
        target = 1.0 if won[game] else 0.0
        for turn in range(min(placed, CHOICES) - 1, -1, -1):
            step = desk.steps[turn]
            error = target - probability(_value_again(network, scratch, step))
            descend(network, scratch, gradient, np.float32(rate * error))
            # What followed a slip says nothing about the position before it.
            best = probability(step.best)
            target = best + TRACE * step.was_best * (target - best)
    return won


@kernel
def learn_bonuses(
    networks: Networks,
    scratches: Scratches,
    deals: NDArray[np.int64],
    slips: NDArray[np.float64],
    rate: float,
    swaps: bool,
) -> NDArray[np.bool_]:
    """The same, but values and slips count the cards that will go straight home."""
    network, scratch, desk = networks[0], scratches[0], new_desk()
    gradient, won = np.zeros(WIDE, np.float32), np.zeros(len(deals), np.bool_)
    for game in range(len(deals)):
        placed = record_game(network, scratch, desk, deals[game], slips[game], 1.0, swaps)
        won[game] = placed == SLOTS
        target = 1 - USUAL_BONUS if won[game] else -DEAD_END
        for turn in range(min(placed, CHOICES) - 1, -1, -1):
            step = desk.steps[turn]
            error = target - _value_again(network, scratch, step)
            descend(network, scratch, gradient, np.float32(rate * error))
            gain = step.earned + target - step.best
            target = step.best + BONUS_TRACE * step.was_best * gain - USUAL_BONUS
    return won


@helper
def _value_again(network: Network, scratch: Scratch, step: Any) -> float:
    for lane in range(LANES):
        scratch.lanes[lane] = step.lanes[lane]
    forget(scratch)
    return forward(network, scratch)


@helper
def descend(network: Network, scratch: Scratch, gradient: Any, step: Any) -> None:
    """One step down the loss of the plan that `forward` saw last."""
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
