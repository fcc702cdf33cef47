"""Keep a beam from filling with plans that will all fail for one reason."""

import numpy as np
from numpy.typing import NDArray

from game.advisor.kernels.labels import Values
from game.advisor.kernels.plans import SLOT_AT, Plans

from .beam import WAYS

_WEIGHT = 4.0


def crowding(plans: Plans, rank: int, choices: NDArray[np.int32], log_odds: Values) -> Values:
    """What each choice pays, in log-odds, for the better ones that leave the same slots unseen.

    Those slots decide whether the end of the stock can be placed, which the network cannot see.
    """
    parents, ways = np.divmod(choices, WAYS)
    unseen = plans["unseen"][parents] & ~(1 << SLOT_AT[ways >> 3, rank])
    order = np.lexsort((-log_odds, unseen))
    grouped = unseen[order]
    costs = np.empty(len(choices))
    costs[order] = _WEIGHT * np.log1p(np.arange(len(order)) - np.searchsorted(grouped, grouped))
    return costs
