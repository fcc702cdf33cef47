"""How many costly moves of weak model players get a reason, and what finding one takes.

python -m benchmarks.contrast [--deals N]
"""

import argparse
import random
import time

from game import advisor
from game.advisor.contrast import contrast
from game.advisor.judging import MISTAKE
from game.engine import Position, shuffled_deal
from solver_tasks.players.baseline import by_rank_range
from solver_tasks.players.one_plan import ROOKIE

from .reviews import report


def measure(deals: int) -> None:
    rating, explaining, explained = [], [], 0
    for seed in range(deals):
        position = Position.start(shuffled_deal(random.Random(seed)))
        policy = ROOKIE.move if seed % 2 else by_rank_range
        while position.card_moves():
            view, began = position.view(), time.process_time()
            rates = advisor.rate_moves(view)
            rating.append(1000 * (time.process_time() - began))
            move, better = policy(view), next(iter(rates))
            if rates[better] < MISTAKE:
                break
            if rates[better] - rates[move] >= MISTAKE:
                began = time.process_time()
                explained += contrast(view, move, better) is not None
                explaining.append(1000 * (time.process_time() - began))
            position = position.play(move)
    print(f"{explained} of {len(explaining)} mistakes and blunders got a reason")
    report("Finding a reason", explaining, "ms of CPU")
    report("Rating a position's moves", rating, "ms of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60)
    deals = max(2, parser.parse_args().deals)
    advisor.warm()
    measure(deals)
