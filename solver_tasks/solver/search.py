"""Beam search over labelled plans, ordered by the advisor's network and widened on failure.

A beam that dies without ever dropping a plan has tried every labelling and every placement,
which proves that there is no win.
"""

import time
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.advisor import shipped_advisor
from game.advisor.encoding import Table, replay
from game.advisor.kernels.labels import Labellings, Values, relabel
from game.advisor.kernels.network import Networks, new_scratch
from game.advisor.kernels.plans import MOST_PILES, PLAN, SLOT_AT, Plans
from game.advisor.proving.prover import PROOF_STEPS, Prover, codes, moves_by_ways, ranks_of
from game.engine import STOCK, STOCK_CARDS, UNDO, Position

from .beam import WAYS, build_all, fill_layer, rate_choices
from .budget import Budget
from .solution import Outcome, Solution

WIDTHS = tuple(4**power for power in range(9))  # two layers of the widest take 110 MB
_MOST_SWAPS = 64
_SWEEP_FROM = 1024
_CROWDING = 4.0  # keeps a beam from filling with plans that will all fail for one reason
_MOST_LABELLINGS = 2_000_000  # at most 96 MB
_STEPS_A_LABELLING = 16  # allowed on top of a proof's, for each labelling that is asked for

# What other work costs, in plans of a beam.
_STEPS_A_PLAN, _RATINGS_A_PLAN, _PLANS_A_LAYER = 16, 4, 3


def search(position: Position, seconds: float, work: int | None = None) -> Solution:
    _compile()
    networks = shipped_advisor(position.level).model.networks
    budget = Budget(deadline=time.monotonic() + seconds) if work is None else Budget(work=work)
    history, table = replay(position.view())
    stock = position.deal[position.placed :]
    if not position.can_undo:
        return _widen(networks, table, stock, budget)

    with budget.half() as half:
        onward = _widen(networks, table, stock, half)
    if onward.result is Outcome.WON:
        return onward
    # Every line from here is also a line from the start of the turn, so that search has the say.
    result, moves = _widen(networks, history[-1], stock, budget)
    plays = next(count for count, move in enumerate(reversed(position.moves)) if move[0] == STOCK)
    return Solution(result, (UNDO,) * plays + moves if result is Outcome.WON else ())


@cache
def _compile() -> None:
    """Run every kernel once, so that compiling is not charged to a caller's budget."""
    networks = shipped_advisor().model.networks
    _, table = replay(Position.start(STOCK_CARDS).play("sa").view())
    _widen(networks, table, STOCK_CARDS[1:], Budget())


def _widen(networks: Networks, table: Table, stock: str, budget: Budget) -> Solution:
    for width in WIDTHS:
        labellings, complete = _first_labellings(networks, table, width, budget)
        solution = _beam(networks, table, labellings, stock, width, budget)
        if solution.result is Outcome.WON or (complete and solution.result is Outcome.UNWINNABLE):
            return solution
        if budget.is_spent:
            break
        if solution.result is Outcome.UNWINNABLE and width >= _SWEEP_FROM:
            return _sweep(networks, table, stock, budget)
    return Solution(Outcome.UNKNOWN)


def _sweep(networks: Networks, table: Table, stock: str, budget: Budget) -> Solution:
    """Go through a great many labellings, a batch at a time, once the best have all failed."""
    labellings, proved = _list_labellings(table, _MOST_LABELLINGS, budget)
    for start in range(0, len(labellings), _SWEEP_FROM):
        batch = labellings[start : start + _SWEEP_FROM]
        solution = _beam(networks, table, batch, stock, WIDTHS[-1], budget)
        if solution.result is Outcome.WON:
            return solution
        if budget.is_spent:
            return Solution(Outcome.UNKNOWN)
        proved &= solution.result is Outcome.UNWINNABLE
    return Solution(Outcome.UNWINNABLE if proved else Outcome.UNKNOWN)


def _list_labellings(table: Table, limit: int, budget: Budget) -> tuple[Labellings, bool]:
    """At most `limit` labellings, and whether those are all."""
    steps = PROOF_STEPS + int(min(_STEPS_A_LABELLING * limit, _STEPS_A_PLAN * max(0, budget.work)))
    prover = Prover(steps)
    labellings, finished = prover.search(table, limit)
    budget.spend((steps - prover.steps_left) // _STEPS_A_PLAN)
    return labellings, finished and len(labellings) < limit


def _first_labellings(
    networks: Networks, table: Table, width: int, budget: Budget
) -> tuple[Labellings, bool]:
    """At most `width` labellings of the cards already placed, and whether no other exists."""
    labellings, complete = _list_labellings(table, width + 1, budget)
    if len(labellings) <= width:
        return labellings, complete
    swaps = min(4 * width, _MOST_SWAPS)
    found, log_odds = relabel(networks, new_scratch(), codes(table), labellings, swaps)
    budget.spend(len(found) // _RATINGS_A_PLAN)
    return found[(-log_odds).argsort(kind="stable")[:width]], False


def _beam(
    networks: Networks,
    table: Table,
    labellings: Labellings,
    stock: str,
    width: int,
    budget: Budget,
) -> Solution:
    """Here `UNWINNABLE` speaks only of these labellings."""
    layers, scratch = np.empty((2, width), PLAN), new_scratch()
    build_all(layers[0], codes(table), labellings, networks["piles"][0])
    size, trail, exhaustive = len(labellings), [], True
    ranks = ranks_of(stock)
    for turn, rank in enumerate(ranks.tolist()):
        if not size:
            break
        budget.spend(size + _PLANS_A_LAYER)
        if budget.is_spent:
            return Solution(Outcome.UNKNOWN)
        plans = layers[turn % 2, :size]
        choices, log_odds = rate_choices(networks, scratch, plans, ranks[turn:])
        if len(choices) > width and networks["piles"][0] < MOST_PILES:
            log_odds -= _crowding(plans, rank, choices, log_odds)
        ranked = choices[(-log_odds).argsort(kind="stable")]
        taken, all_seen = fill_layer(layers[1 - turn % 2], plans, rank, ranked)
        trail.append(taken)
        size, exhaustive = len(taken), exhaustive and all_seen
    if not size:
        return Solution(Outcome.UNWINNABLE if exhaustive else Outcome.UNKNOWN)

    index, ways = 0, []
    for taken in reversed(trail):
        index, way = divmod(int(taken[index]), WAYS)
        ways.append(way)
    moves = moves_by_ways(table, labellings[index].tolist(), stock, ways[::-1])
    return Solution(Outcome.WON, tuple(moves))


def _crowding(plans: Plans, rank: int, choices: NDArray[np.int32], log_odds: Values) -> Values:
    """What each choice pays, in log-odds, for the better ones that leave the same slots unseen.

    Those slots decide whether the end of the stock can be placed, which the network cannot see.
    """
    parents, ways = np.divmod(choices, WAYS)
    unseen = plans["unseen"][parents] & ~(1 << SLOT_AT[ways >> 3, rank])
    order = np.lexsort((-log_odds, unseen))
    grouped = unseen[order]
    costs = np.empty(len(choices))
    costs[order] = _CROWDING * np.log1p(np.arange(len(order)) - np.searchsorted(grouped, grouped))
    return costs
