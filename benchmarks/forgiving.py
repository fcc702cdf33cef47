"""How forgiving the newcomers' stocks are, and a search for another.

python -m benchmarks.forgiving [--games 300] [--find SEED]
"""

import argparse
import random
from statistics import mean

from benchmarks.players.careless import careless
from benchmarks.players.coached import play_coached
from benchmarks.strength import share
from game.deals.forgiving_stocks import STOCKS
from game.engine import PILES, Layout, Level, Status, shuffled_deal
from game.engine.chips import Pick
from solver_tasks.players.by_chips import play_by_chips, slipping

# A stock will do once any chip at all wins so many games before it loses so many.
WINS, LOSSES = 120, 3
# It must still be a game, whose ideas come one at a time: going home, parking, then kings.
FEWEST_PARKED, FIRST_KING_AT = 22, range(5, 16)
SWAPS_A_ROUND = 12


def wins(deal: str, pick: Pick) -> bool:
    return play_by_chips(deal, pick=pick).status is Status.WON


def parked(deal: str) -> int:
    return sum(move[1] in PILES for move in play_by_chips(deal).moves)


def run_of_wins(deal: str, rng: random.Random) -> int:
    in_order = deal[0] in Layout().needs and deal.index("K") in FIRST_KING_AT
    if not in_order or parked(deal) < FEWEST_PARKED:
        return 0
    won = lost = 0
    while won < WINS and lost < LOSSES:
        won, lost = (won + 1, lost) if wins(deal, careless(1, rng)) else (won, lost + 1)
    return won


def swapped(deal: str, rng: random.Random) -> str:
    cards, (one, other) = list(deal), rng.sample(range(len(deal)), 2)
    cards[one], cards[other] = cards[other], cards[one]
    return "".join(cards)


def find(rng: random.Random) -> str:
    """Climb by swaps. Each round tries the best afresh, so that a lucky run does not stand."""
    deal = max((shuffled_deal(rng) for _ in range(1500)), key=lambda deal: run_of_wins(deal, rng))
    while (best := run_of_wins(deal, rng)) < WINS or play_coached(deal, Level.CLASSIC).stops:
        for _ in range(SWAPS_A_ROUND):
            other = swapped(deal, rng)
            if run_of_wins(other, rng) >= best and (run := run_of_wins(other, rng)) >= best:
                deal, best = other, run
            if best == WINS:
                break
    return deal


def report(deal: str, games: int) -> None:
    rng = random.Random("report")
    stops = play_coached(deal, Level.CLASSIC).stops
    print(f"{deal}: the stars park {parked(deal)} cards, and the coach stops {stops} moves")
    picks = {
        "Slipping 1 in 4": slipping(0.25, rng),
        "Any chip that leaves the kings their pile": slipping(1, rng),
        "Any chip at all": careless(1, rng),
    }
    for name, pick in picks.items():
        print(f"    {name}: {share([wins(deal, pick) for _ in range(games)])}", flush=True)
    slips = [play_coached(deal, Level.CLASSIC, slipping(0.25, rng)) for _ in range(games // 30 + 1)]
    print(f"    Stops a game, slipping 1 in 4: {mean(game.stops for game in slips):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--find", type=int, metavar="SEED")
    options = parser.parse_args()
    for deal in STOCKS if options.find is None else [find(random.Random(options.find))]:
        report(deal, options.games)


if __name__ == "__main__":
    main()
