"""Weak players, who give each card a slot as they place it and never change their minds."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.advisor import shipped_advisor
from game.advisor.kernels.network import new_scratch
from game.advisor.proving.prover import moves_by_ways, ranks_of
from game.engine import Level, View

from .baseline import by_rank_range
from .one_plan_kernel import WHIMS, place_cards


class OnePlanPlayer(NamedTuple):
    by_rule: bool  # judge by a rule of thumb, not by the network
    noise: float  # the spread of its errors of judgement

    def move(self, view: View) -> str:
        """The next move of a game that this player has played from the start."""
        ways = self._ways(view.seen + (view.next or ""), view.level, game=0)[: len(view.seen)]
        moves = moves_by_ways(b"", [], view.seen, ways)
        # Once a card has found no place, the plan is over.
        return moves[len(view.moves)] if len(view.moves) < len(moves) else by_rank_range(view)

    def _ways(self, cards: str, level: Level, game: int) -> list[int]:
        ways: list[int] = place_cards(
            shipped_advisor(level).model.networks,
            new_scratch(),
            ranks_of(cards),
            _whims(game) * self.noise,
            self.by_rule,
            level.rules.peeks,
        ).tolist()
        return ways


@cache
def _whims(game: int) -> NDArray[np.float64]:
    # RandomState's stream is frozen, so the bots' games survive an upgrade of numpy.
    return np.random.RandomState(game).standard_normal(WHIMS)


ROOKIE = OnePlanPlayer(by_rule=True, noise=0.6)
CLUB = OnePlanPlayer(by_rule=True, noise=0.0)
