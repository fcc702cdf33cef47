"""How often a model of the strategy page's method wins, and what each of its rules is worth.

    .venv/bin/python -m benchmarks.method [--deals 2000] [--seed N]

Deals are seeded, so every figure repeats. These are programs, not measurements of people.
"""

import argparse
import random
from collections.abc import Callable
from functools import partial

from benchmarks.players.method import play_method
from benchmarks.strength import deals, share
from game.engine import Level, Position, Status
from game.learn.method import RULES
from game.themes import Theme
from solver_tasks.players.baseline import by_rank_range
from solver_tasks.players.playing import play_deal

WITHOUT = {
    Theme.HOLDING: "parked cards leave only by their marks, and no foundation comes first",
    Theme.KINGS: "no pile is kept for kings",
    Theme.ACROSS: "any pile that fits, however far its card",
    Theme.JOBS: "ties go to the first pile and the lowest mark",
    Theme.REMARKING: "no mark is ever changed",
}


def players() -> dict[str, Callable[[str], Position]]:
    return {
        "Baseline, no marks": partial(play_deal, level=Level.CLASSIC, policy=by_rank_range),
        "Marks alone, the first that fits": partial(play_method, rules=()),
        "The method": play_method,
        **{
            f"Without rule {number}, {WITHOUT[rule]}": partial(
                play_method, rules=RULES.keys() - {rule}
            )
            for number, rule in enumerate(RULES, 1)
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure a model of the strategy page's method.")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.deals < 1:
        parser.error("--deals must be at least 1")
    stocks = deals(args.deals, random.Random(f"benchmark {args.seed}"))
    for name, play in players().items():
        print(f"{name}: {share([play(deal).status is Status.WON for deal in stocks])}", flush=True)


if __name__ == "__main__":
    main()
