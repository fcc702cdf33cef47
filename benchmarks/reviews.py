"""The processor time of a review, for players of several strengths on Classic and Peek, or Expert.

python -m benchmarks.reviews [--deals N] [--expert]
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from game import advisor
from game.engine import Level, Position, View, shuffled_deal
from solver_tasks import players, solver
from solver_tasks.players.playing import play_deal
from solver_tasks.review import review


def greedy(rng: random.Random, view: View) -> str:
    """A beginner: home whenever a card fits, else any pile."""
    moves = view.card_moves
    return moves[0] if moves[0][1].isdigit() else rng.choice(moves)


def processor_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def report(label: str, samples: Sequence[float], unit: str) -> None:
    p95 = statistics.quantiles(samples, n=20, method="inclusive")[-1]
    figures = f"median {statistics.median(samples):.2f}, p95 {p95:.2f}, most {max(samples):.2f}"
    print(f"{label:<44}{len(samples):>4} samples  {figures} {unit}", flush=True)


def measure_reviews(deals: int, in_turn: Sequence[Level]) -> None:
    advisor.warm()
    solver.warm()
    rng = random.Random(0)
    policies = {bot.name: bot.policy for bot in players.HOUSE_PLAYERS}
    policies["a greedy beginner"] = partial(greedy, rng)
    levels = [in_turn[number % len(in_turn)] for number in range(deals)]
    games = {}
    for name, policy in policies.items():
        games[name] = [play_deal(shuffled_deal(rng), level, policy) for level in levels]
    everything = []
    reviewed: list[dict[str, Any]] = []

    def review_game(game: Position) -> None:
        start = Position.start(game.deal, game.level)
        reviewed.append(review(start, game.moves, solutions[game.deal]))

    solutions = {
        game.deal: solver.solve(Position.start(game.deal, game.level)).moves
        for ended in games.values()
        for game in ended
    }
    for name, ended in games.items():
        seconds = []
        for game in ended:
            # As in a worker, which has not played the game that it reviews.
            advisor.shipped_advisor(game.level).planner.pool.cache_clear()
            advisor.shipped_advisor(game.level).planner.outlook.cache_clear()
            seconds.append(processor_seconds(partial(review_game, game)))
        report(f"Review of {name}", seconds, "s of CPU")
        everything += seconds
    report("All reviews", everything, "s of CPU")
    points = [findings["no_return"] for findings in reviewed if findings["no_return"]]
    print(
        f"The losing move is proved in {sum(p['proved'] for p in points)} of {len(points)} losses"
    )
    plays = [partial(players.play_advisor, shuffled_deal(rng), level) for level in levels]
    report("Baseline: the advisor plays a deal", list(map(processor_seconds, plays)), "s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=30, help="for each kind of player")
    parser.add_argument("--expert", action="store_true")
    options = parser.parse_args()
    levels = [Level.EXPERT] if options.expert else [Level.CLASSIC, Level.PEEK]
    measure_reviews(max(2, options.deals), levels)


if __name__ == "__main__":
    main()
