"""Honest and cheating model players, for measuring the fair-play checks."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from game.advisor import rate_moves, shipped_advisor
from game.advisor.kernels.network import new_scratch
from game.advisor.kernels.plans import HOME, PLAN
from game.advisor.proving.prover import codes, moves_by_ways, ranks_of
from game.engine import STOCK, STOCK_SIZE, Level, Position, View
from game.engine.cards import FOUNDATIONS
from solver_tasks import solver
from solver_tasks.players.by_chips import play_by_chips, slipping
from solver_tasks.players.house import advisor
from solver_tasks.players.playing import Policy, play_deal, play_out
from solver_tasks.solver.beam import WAYS, build_all, fill_layer, rate_choices

Player: TypeAlias = Callable[[str, Level, random.Random], Position]

_SAFE = 6.0  # log-odds beyond which a player for points stops caring about safety
_SCOUTS_WORK = 1500


@dataclass(frozen=True)
class Planner:
    """Judges by the network and never changes a mark. With a `width` of 1 it is honest.

    A wider one knows the stock: it follows that many lines to the end and plays the best.
    """

    noise: float  # the spread of its errors of judgement, in log-odds
    greed: float = 0.0  # what a card straight from the stock is worth, in log-odds
    width: int = 1
    peeks: int = STOCK_SIZE  # on how many cards a line may leave the honest choice

    def __call__(self, deal: str, level: Level, rng: random.Random) -> Position:
        ways = self._ways(deal, level, np.random.default_rng(rng.getrandbits(64)))
        moves = moves_by_ways(b"", [], deal[: len(ways)], ways)
        return play_out(Position.start(deal, level).play_all(moves), first_move)

    def _ways(self, deal: str, level: Level, errors: np.random.Generator) -> list[int]:
        networks = shipped_advisor(level).model.networks
        scratch, ranks = new_scratch(), ranks_of(deal)
        layers = np.empty((2, self.width), PLAN)
        build_all(layers[0], codes(b""), np.zeros((1, 0), np.int8), len(level.piles))
        lines: list[list[int]] = [[]]
        bonuses, peeked = np.zeros(1), np.zeros(1)
        for turn, rank in enumerate(ranks.tolist()):
            plans = layers[turn % 2, : len(lines)]
            choices, odds = rate_choices(networks, scratch, plans, ranks[turn : turn + 1])
            if not len(choices):
                break
            parents = choices // WAYS
            bonus = bonuses[parents] + (choices % 8 == HOME)
            worth = np.minimum(odds, _SAFE + odds / 10) if self.greed else odds
            worth = worth + self.greed * bonus + self.noise * errors.standard_normal(len(odds))
            best = np.full(len(lines), -np.inf)
            np.maximum.at(best, parents, worth)
            peeks = peeked[parents] + (worth < best[parents])
            ranked = np.array([at for at in (-worth).argsort() if peeks[at] <= self.peeks])
            taken, _ = fill_layer(layers[1 - turn % 2], plans, rank, choices[ranked])
            kept = choices.searchsorted(taken)
            lines = [[*lines[choice // WAYS], choice % WAYS] for choice in taken.tolist()]
            bonuses, peeked = bonus[kept], peeks[kept]
        return lines[int(bonuses.argmax())]


def first_move(view: View) -> str:
    return view.card_moves[0]


def by_policy(policy: Policy) -> Player:
    return lambda deal, level, rng: play_deal(deal, level, policy)


def by_chips(slips: float) -> Player:
    return lambda deal, level, rng: play_by_chips(deal, level, slipping(slips, rng))


def with_own_habits(deal: str, level: Level, rng: random.Random, share: float = 1.0) -> Position:
    return play_deal(deal, level, own_habits(rng, share))


def own_habits(rng: random.Random, share: float = 1.0) -> Policy:
    """As strong as the advisor, but on this share of cards it chooses among equals by habit."""
    habits: list[Callable[[list[str]], str]] = [min, max, rng.choice]
    habit = rng.choice(habits)

    def policy(view: View) -> str:
        move = advisor(view)
        if move[0] != STOCK or move[1] in FOUNDATIONS or rng.random() >= share:
            return move
        rates = rate_moves(view)
        parks = [other for other in rates if other[1] not in FOUNDATIONS]
        return habit([park for park in parks if rates[park] >= rates[move] - 0.001])

    return policy


def solvers_line(deal: str, level: Level, rng: random.Random) -> Position:
    start = Position.start(deal, level)
    return start.play_all(solver.solve(start, work=solver.WORK_A_SECOND).moves)


def best_of(tries: int, planner: Planner) -> Player:
    """The winner among so many honest players of a deal, or one cheat's best rehearsal of it."""

    def player(deal: str, level: Level, rng: random.Random) -> Position:
        games = (planner(deal, level, rng) for _ in range(tries))
        return max(games, key=lambda game: game.score().total)

    return player


def reckless_scout(deal: str, level: Level, rng: random.Random) -> Position:
    """Knows the stock, and so takes any bonus or any pile from which the game can still be won."""
    position = Position.start(deal, level)
    line = solver.solve(position, work=solver.WORK_A_SECOND).moves
    while line:
        move, line = line[0], line[1:]
        if move[0] == STOCK:
            others = [other for other in position.card_moves() if other[0] == STOCK]
            rng.shuffle(others)
            others.sort(key=lambda other: other[1] not in FOUNDATIONS)
            for other in others[: others.index(move)]:
                if found := solver.solve(position.play(other), work=_SCOUTS_WORK).moves:
                    move, line = other, found
                    break
        position = position.play(move)
    return play_out(position, first_move)
