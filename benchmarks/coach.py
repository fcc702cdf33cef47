"""How often the coach stops a model that plays by the chips, and what its advice is worth.

python -m benchmarks.coach [--deals 500] [--seed N] [--level expert]
"""

import argparse
import random
from statistics import mean

from benchmarks.players.coached import play_coached
from game.engine import Level, shuffled_deal
from solver_tasks.players.by_chips import play_by_chips


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--seed", type=int, default=4021)
    parser.add_argument("--level", type=Level, choices=list(Level), default=Level.CLASSIC)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    deals = [shuffled_deal(rng) for _ in range(options.deals)]
    alone = [play_by_chips(deal, options.level).score().won for deal in deals]
    coached = [play_coached(deal, options.level) for deal in deals]
    wins = [game.end.score().won for game in coached]
    print(f"Baseline, the chips alone: wins {mean(alone):.1%} of {len(deals)}")
    print(f"Taking the advice when stopped: wins {mean(wins):.1%}")
    print(f"Stops a game: {mean(game.stops for game in coached):.2f}")


if __name__ == "__main__":
    main()
