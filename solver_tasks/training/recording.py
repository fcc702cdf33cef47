"""Play one game by a network's values, and record it for learning."""

from typing import Any, NamedTuple

import numpy as np

from game.advisor.kernels.compiler import helper
from game.advisor.kernels.features import LANES, describe
from game.advisor.kernels.intrinsics import as_int, copy_record, lowest_bit
from game.advisor.kernels.labels import add_neighbours, build
from game.advisor.kernels.network import Network, Scratch, evaluate, forget
from game.advisor.kernels.plans import (
    HOME,
    MAX_PLACEMENTS,
    PLAN,
    SLOT_AT,
    SLOTS,
    clear,
    make_child,
    placements,
    settle,
)

STEP = np.dtype(
    [
        ("lanes", np.uint16, LANES),  # the plan after this placement
        ("earned", np.float64),
        ("best", np.float64),  # what the best placement earns, and the value of its plan
        ("was_best", np.bool_),
    ],
    align=True,
)
CHOICE = np.dtype([("plan", np.int64), ("way", np.int64), ("value", np.float64)])

# A player who relabels tries every swap in its plan, and in a few more plans if all is going badly.
_MOST_PLANS, _MOST_SWAPPED = 64, 4
_CRISIS, _NEARLY_WON = -1.0, 7.0  # in log-odds
# The best of many estimates is too hopeful, so another plan must be better by this much.
_SWAP_COST = 0.1


class Desk(NamedTuple):
    """Room to work in. Row 0 of `plans` and `labellings` is the plan that is being played."""

    steps: Any
    table: Any
    plans: Any
    labellings: Any
    choices: Any


@helper
def new_desk() -> Desk:
    return Desk(
        np.zeros(SLOTS, STEP),
        np.zeros(SLOTS, np.uint8),
        np.zeros(_MOST_PLANS, PLAN),
        np.zeros((_MOST_PLANS + 3 * SLOTS, SLOTS), np.int8),
        np.zeros(_MOST_PLANS * MAX_PLACEMENTS, CHOICE),
    )


@helper
def record_game(
    network: Network, scratch: Scratch, desk: Desk, deal: Any, slips: Any, bonus: float, swaps: bool
) -> int:
    """Fill `desk.steps`, and return how many cards found a place.

    `slips` has the value that each placement may give away, and a card that goes straight home
    earns `bonus`. With `swaps`, the player may change its labels.
    """
    clear(desk.plans[0], network.piles)
    forget(scratch)
    for turn in range(SLOTS):
        rank = deal[turn]
        count = _offer(network, scratch, desk, 0, rank, bonus, 0)
        if swaps and _best(desk.choices, count) < _NEARLY_WON:
            count = _offer_swapped(network, scratch, desk, turn, rank, bonus, count)
        if not count:
            return turn
        best = _best(desk.choices, count)
        choice = desk.choices[_worst_from(desk.choices, count, best - slips[turn])]
        _make(scratch, desk, turn, rank, choice.plan, choice.way)
        step = desk.steps[turn]
        describe(desk.plans[0], step.lanes)
        step.earned = bonus * (choice.way & 7 == HOME)
        step.best, step.was_best = best, choice.value == best
    return SLOTS


@helper
def _offer(
    network: Network, scratch: Scratch, desk: Desk, plan: int, rank: int, bonus: float, count: int
) -> int:
    """Add one plan's placements to the choices, and return how many there now are."""
    ways = placements(desk.plans[plan], rank)
    while ways:
        way = lowest_bit(ways)
        ways &= ways - 1
        make_child(scratch.child, desk.plans[plan], rank, way)
        choice = desk.choices[count]
        choice.plan, choice.way = plan, way
        choice.value = evaluate(network, scratch, scratch.child) + bonus * (way & 7 == HOME)
        choice.value -= _SWAP_COST * (plan > 0)
        count += 1
    return count


@helper
def _offer_swapped(
    network: Network, scratch: Scratch, desk: Desk, turn: int, rank: int, bonus: float, count: int
) -> int:
    table, labellings, plans = desk.table[:turn], desk.labellings[:, :turn], 1
    for source in range(_MOST_SWAPPED):
        if source == plans or (source and _best(desk.choices, count) > _CRISIS):
            break
        for row in range(plans, add_neighbours(table, labellings, source, plans)):
            if plans < _MOST_PLANS and build(
                desk.plans[plans], table, labellings[row], network.piles
            ):
                settle(desk.plans[plans])
                for card in range(turn):
                    labellings[plans, card] = labellings[row, card]
                count = _offer(network, scratch, desk, plans, rank, bonus, count)
                plans += 1
    return count


@helper
def _best(choices: Any, count: int) -> float:
    best = -np.inf
    for index in range(count):
        best = max(best, choices[index].value)
    return best


@helper
def _worst_from(choices: Any, count: int, least: float) -> int:
    chosen, worst = 0, np.inf
    for index in range(count):
        if least <= choices[index].value < worst:
            chosen, worst = index, choices[index].value
    return chosen


@helper
def _make(scratch: Scratch, desk: Desk, turn: int, rank: int, plan: int, way: int) -> None:
    """As in a real game, pile cards stay on the table until the next card has been seen."""
    for card in range(turn):
        slot = desk.labellings[0, card] = desk.labellings[plan, card]
        if desk.plans[plan].home >> as_int(slot) & 1:
            desk.table[card] = slot
    slot, target = SLOT_AT[way >> 3, rank], way & 7
    desk.labellings[0, turn] = slot
    desk.table[turn] = slot if target == HOME else SLOTS + 13 * target + rank
    make_child(scratch.child, desk.plans[plan], rank, way)
    copy_record(desk.plans[0], scratch.child)
