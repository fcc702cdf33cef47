"""Games as weak players leave them: with undos, resignations, forks and spoiled endgames."""

import random
from functools import cache
from typing import NamedTuple

from game.engine import RESIGN, UNDO, Level, Position, Status, shuffled_deal
from solver_tasks import solver
from solver_tasks.players.baseline import by_rank_range
from solver_tasks.players.one_plan import ROOKIE
from solver_tasks.players.playing import play_out

# Games that share an opening share the advisor's work on it.
GAMES_A_DEAL = 12


class WeakGame(NamedTuple):
    start: Position
    moves: list[str]
    solution: list[str]
    inherited: int


def weak_game(seed, level=None):
    rng = random.Random(seed)
    start, solution, rookies = _deal(seed // GAMES_A_DEAL, level)
    # Left alone the weakest lock the piles early, so most are led some way by a better player.
    guide = rng.choice([solution, rookies, rookies])
    led = rng.choice([0, rng.randrange(len(guide)), len(guide) - rng.randint(1, 45)])
    moves = list(guide[:led])
    position = start.play_all(moves)
    careless = rng.choice([0.05, 0.3, 1])
    patience = rng.choice([rng.randint(1, 8), rng.randint(8, 40), 200, 200])
    while position.card_moves() and len(moves) < led + patience:
        if position.can_undo and rng.random() < 0.2:
            moves.append(UNDO)
        elif rng.random() < careless:
            moves.append(rng.choice(position.card_moves()))
        else:
            moves.append(by_rank_range(position.view()))
        position = position.play(moves[-1])
    # The rest ran out of time.
    if position.status is Status.PLAYING and rng.random() < 0.8:
        moves.append(RESIGN)
    inherited = rng.choice([0, 0, rng.randrange(len(moves) or 1)])
    return WeakGame(start, moves, solution, inherited)


@cache
def _deal(number, level):
    """Its first position, the solver's win and the Rookie Bot's game."""
    rng = random.Random(number)
    level = level or (Level.PEEK if number % 5 == 4 else Level.CLASSIC)
    while True:
        start = Position.start(shuffled_deal(rng), level)
        if solution := solver.solve(start, work=5000).moves:
            return start, list(solution), play_out(start, ROOKIE.move).moves
