"""Positions as weak players leave them, for fitting and checking the advisor's chances."""

import random

from game.advisor.encoding import after
from game.advisor.proving.prover import is_locked
from game.engine import STOCK, Level, Position, View, shuffled_deal

from .baseline import by_rank_range
from .one_plan import ROOKIE
from .playing import Policy

_LAST_TURNS = 5


def untidy_position(rng: random.Random, level: Level) -> Position:
    """A position that is not locked, most often one shortly before its player locked it."""
    policy = _weak_policy(rng)
    position, table = Position.start(shuffled_deal(rng), level), b""
    turns = [position]
    while position.turned:
        move = policy(position.view())
        position, table = position.play(move), after(table, move, position.turned)
        if is_locked(table):
            break
        if move[0] == STOCK and position.turned:
            turns.append(position)
    chosen = rng.choice(turns if rng.random() < 0.2 else turns[-_LAST_TURNS:])
    # The choice has depended on the cards that followed, so they are dealt again.
    seen, rest = chosen.deal[: chosen.placed], chosen.deal[chosen.placed :]
    return chosen._replace(deal=seen + "".join(rng.sample(rest, len(rest))))


def _weak_policy(rng: random.Random) -> Policy:
    def at_random(view: View) -> str:
        return rng.choice(view.card_moves)

    careless = ROOKIE._replace(noise=rng.uniform(0, 10))
    return rng.choice([at_random, by_rank_range, careless.move, careless.move])
