"""Does the move that a lost game's result offers help someone who then follows the stars?

python -m benchmarks.second_tries
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterator

from benchmarks.players.careless import careless
from benchmarks.strength import deals, share
from game import advisor
from game.advisor import coach
from game.engine import RESIGN, Marks, Position, Status
from game.engine.chips import Pick, changed, chips_for, marks_after, nearest, next_move
from game.study import what_if
from game.study.what_if import Turn

CARELESS = 0.15


def turns_from(position: Position, marks: Marks, pick: Pick = nearest) -> list[Turn]:
    """To the end of the game, which is a resignation unless it is won."""
    turns = []
    while position.status is Status.PLAYING:
        move, after = next_move(position.view(), marks, pick)
        turns.append(Turn(position, marks, move))
        position, marks = position.play(move), after
    return [*turns, Turn(position, marks, RESIGN)] if position.status is Status.LOST else turns


def losses(stocks: list[str], pick: Pick) -> Iterator[list[Turn]]:
    games = (turns_from(Position.start(stock), ((),) * 4, pick) for stock in stocks)
    return (turns for turns in games if turns[-1].move == RESIGN)


def stars_win_after(turn: Turn, move: str) -> bool:
    chips = {chip.move: chip for chip in chips_for(turn.before.view(), turn.marks) if chip}
    chip = chips.get(move)
    marks = changed(turn.marks, chip.changes) if chip else turn.marks
    rest = turns_from(turn.before.play(move), marks_after(marks, move, chip and chip.mark))
    return bool(rest) and rest[-1].move != RESIGN


def cost(turn: Turn) -> float:
    return max(turn.chances.values(), default=0) - turn.chances.get(turn.move, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=600)
    stocks = deals(parser.parse_args().deals, random.Random(23))
    advisor.warm()
    for name, pick in (("careless", careless(CARELESS, random.Random(23))), ("stars", nearest)):
        offered, baseline, seconds = [], [], []
        for turns in losses(stocks, pick):
            coach.options.cache_clear()
            began = time.process_time()
            found = what_if.find(turns, by_chips=True)
            seconds.append(time.process_time() - began)
            offered.append(bool(found.better) and stars_win_after(turns[found.turn], found.better))
            worst = max(turns, key=cost)
            baseline.append(stars_win_after(worst, next(iter(worst.chances))))
        print(f"{name}: the move offered {share(offered)}; the costliest {share(baseline)}")
        median, most = 1000 * statistics.median(seconds), 1000 * max(seconds)
        print(f"  CPU, ms: median {median:.0f}, most {most:.0f}")


if __name__ == "__main__":
    main()
