"""How many games by honest models are held as they end, and how many copies.

python -m benchmarks.fair_play_holds [--deals 260] [--level peek] [--keep DIR]

Every model plays every deal. The deals are fit to serve, and Classic begins with the newcomers'.
"""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import median
from typing import Any, TypeAlias

from benchmarks import fair_play_players as players
from benchmarks.disk_cache import Kept
from benchmarks.fair_play import HONEST
from game import advisor
from game.deals.forgiving_stocks import STOCKS
from game.engine import PILES, STOCK, STOCK_SIZE, Level, Position, Status, View, shuffled_deal
from game.engine.likeness import STARS, copied, likeness
from solver_tasks import solver
from solver_tasks.fair_play.measures.known_lines import known_lines
from solver_tasks.players import house
from solver_tasks.players.playing import play_deal, play_out

# A game's card moves, and the stock cards on which it took a hint.
Played: TypeAlias = tuple[list[str], list[int]]
Model: TypeAlias = Callable[[Position, dict[str, str], random.Random], Played]


def unaided(player: players.Player) -> Model:
    return lambda start, lines, rng: (list(player(start.deal, start.level, rng).moves), [])


def taking_hints(hints: int) -> Model:
    """The hardest case: between its hints, it is as strong as the advisor."""

    def play(start: Position, lines: dict[str, str], rng: random.Random) -> Played:
        hinted, otherwise = rng.sample(range(STOCK_SIZE), hints), players.own_habits(rng)

        def policy(view: View) -> str:
            placed = sum(move[0] == STOCK for move in view.moves)
            return house.advisor(view) if placed in hinted else otherwise(view)

        return list(play_deal(start.deal, start.level, policy).moves), hinted

    return play


def copying(line: str, hints: int = 0, cards: int = STOCK_SIZE, finish: bool = True) -> Model:
    """With the piles in another order. After so many cards it goes on alone, or resigns."""

    def play(start: Position, lines: dict[str, str], rng: random.Random) -> Played:
        piles = PILES[: len(start.level.piles)]
        swap = str.maketrans(piles, "".join(rng.sample(piles, len(piles))))
        position = start
        for move in lines[line].translate(swap).split():
            if move[0] == STOCK and position.placed == cards:
                break
            position = position.play(move)
        if finish and position.status is Status.PLAYING:
            position = play_out(position, players.own_habits(rng))
        return list(position.moves), rng.sample(range(STOCK_SIZE), hints)

    return play


HONEST_MODELS = {name: unaided(model.play) for name, model in HONEST.items()} | {
    "slipping rarely": unaided(players.by_chips(0.02)),
    "slipping often": unaided(players.by_chips(0.3)),
    "2 hints": taking_hints(2),
    "12 hints": taking_hints(12),
    "40 hints": taking_hints(40),
    "a hint on every card": taking_hints(STOCK_SIZE),
}
COPIES = {
    "the solver": copying("solver"),
    "Master Bot": copying("master"),
    "Points Bot": copying("points"),
    "Points Bot, 1 hint": copying("points", hints=1),
    "Points Bot, 4 hints": copying("points", hints=4),
    "Points Bot, 5 hints": copying("points", hints=5),
    "Points Bot, resigning after 44 cards": copying("points", cards=44, finish=False),
    "Points Bot, alone after 40 cards": copying("points", cards=40),
    "Points Bot, alone after 30 cards": copying("points", cards=30),
}


def lines_if_fair(start: Position) -> dict[str, str] | None:
    advised = house.play_advisor(start.deal, start.level)
    if advised.status is not Status.WON or not (solution := solver.solve(start).moves):
        return None
    return known_lines(start.deal, start.level, solution, {"master": advised.moves})


def fair_deals(level: Level, kept: Kept) -> Iterator[tuple[Position, dict[str, str]]]:
    first = STOCKS if level is Level.CLASSIC else ()
    for number in count():
        shuffled = shuffled_deal(random.Random(f"holds {level} {number}"))
        start = Position.start(first[number] if number < len(first) else shuffled, level)
        if lines := kept.get(f"{level} {start.deal}", partial(lines_if_fair, start)):
            yield start, lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=260)
    parser.add_argument("--level", type=Level, default=Level.CLASSIC)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    advisor.warm()
    kept = Kept(options.keep, "holds")
    games: dict[str, list[Any]] = defaultdict(list)
    seconds = []
    for start, lines in islice(fair_deals(options.level, kept), options.deals):
        for name, model in (HONEST_MODELS | COPIES).items():
            seed = f"{options.level} {start.deal} {name}"
            moves, hinted = kept.get(seed, partial(model, start, lines, random.Random(seed)))
            began = time.process_time()
            alike = likeness(start.deal, moves, lines, set(hinted))
            is_held = copied(alike) is not None
            seconds.append(time.process_time() - began)
            closest = max(cards for line, cards in alike.items() if line != STARS)
            games[name].append((is_held, closest))
    games["All honest models"] = [game for name in HONEST_MODELS for game in games[name]]
    for name, played in games.items():
        held, cards = zip(*played, strict=True)
        title = f"Copy of {name}" if name in COPIES else name
        print(f"{title}: {sum(held)} of {len(held)} held; at most {max(cards)} cards alike")
    print(f"Comparing a game takes {1e6 * median(seconds):.0f} microseconds at the median.")


if __name__ == "__main__":
    main()
