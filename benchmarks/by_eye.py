"""How often models win that use only what the table draws, and what the grades mean for them.

python -m benchmarks.by_eye [models] [grades] [minting] [--deals 1000] [--seed N] [--level expert]

Deals are seeded, so all but the minting repeats. These are programs, not measurements of people.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Sequence
from statistics import mean, stdev

from benchmarks.players.careless import careless
from benchmarks.players.three_piles import play_by_the_rule
from benchmarks.strength import Stopwatch, deals, share
from game.engine import Level, Status
from game.engine.chips import Pick, nearest
from solver_tasks.fair_deals import deal_until_fair
from solver_tasks.players import GRADES, grade
from solver_tasks.players.by_chips import play_by_chips, slipping
from solver_tasks.players.grading import SLIPS

FRESH_GAMES, DEALS_TO_MINT = 10, 10


def wins(deal: str, level: Level, pick: Pick) -> bool:
    return play_by_chips(deal, level, pick).status is Status.WON


def models(stocks: Sequence[str], level: Level, rng: random.Random) -> None:
    picks: dict[str, Pick] = {
        "The starred chip": nearest,
        "Slipping 1 in 10": slipping(0.1, rng),
        "Slipping 1 in 4": slipping(0.25, rng),
        "Any chip that leaves the kings their pile": slipping(1, rng),
        "Slipping 1 in 10, onto the kings' pile too": careless(0.1, rng),
        "Slipping 1 in 4, onto the kings' pile too": careless(0.25, rng),
        "Any chip at all": careless(1, rng),
    }
    for name, pick in picks.items():
        print(f"{name}: {share([wins(deal, level, pick) for deal in stocks])}", flush=True)
    won = [play_by_the_rule(deal, level).status is Status.WON for deal in stocks]
    print(f"The rule for three piles: {share(won)}", flush=True)


def grades(stocks: Sequence[str], level: Level, rng: random.Random) -> None:
    """On other slips than the grader's own."""
    graded, pick = defaultdict(list), slipping(SLIPS, rng)
    for deal in stocks:
        graded[grade(deal, level)].append(deal)
    for each in GRADES:
        if len(found := graded[each]) > 1:
            rates = [mean(wins(deal, level, pick) for _ in range(FRESH_GAMES)) for deal in found]
            print(
                f"Grade {each}: {len(found)} deals; slipping wins {mean(rates):.1%} "
                f"+- {1.96 * stdev(rates) / len(rates) ** 0.5:.1%}; "
                f"the starred chip {mean(wins(deal, level, nearest) for deal in found):.1%}",
                flush=True,
            )


def minting(stocks: Sequence[str], level: Level, rng: random.Random) -> None:
    deal_until_fair(level, GRADES)  # loads the kernels
    for each in GRADES:
        watch = Stopwatch()
        for _ in range(DEALS_TO_MINT):
            with watch:
                deal_until_fair(level, [each])
        print(f"A deal of grade {each}: {watch}", flush=True)


SECTIONS = {section.__name__: section for section in (models, grades, minting)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; default: all")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--level", type=Level, choices=list(Level), default=Level.CLASSIC)
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no section is called {min(unknown)}")
    if options.deals < 1:
        parser.error("--deals must be at least 1")
    stocks = deals(options.deals, random.Random(f"by eye {options.seed}"))
    for name in options.sections or SECTIONS:
        SECTIONS[name](stocks, options.level, random.Random(f"{name} {options.seed}"))


if __name__ == "__main__":
    main()
