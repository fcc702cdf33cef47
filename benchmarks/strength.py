"""How well and how fast the advisor, the solver and the house players play.

    .venv/bin/python benchmarks/strength.py [SECTION ...] [--scale 0.1] [--seed N]

Deals are seeded, so every figure but the times repeats. Intervals are 95% intervals.
"""

import argparse
import math
import random
import resource
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks import hint_story
from game import advisor
from game.engine import Level, Position, Status, View, shuffled_deal
from solver_tasks import solver
from solver_tasks.players import HOUSE_PLAYERS
from solver_tasks.players.baseline import by_rank_range
from solver_tasks.players.playing import Policy, play_deal


def share(outcomes: Sequence[bool]) -> str:
    """A proportion with its Wilson interval."""
    hits, count, z = sum(outcomes), len(outcomes), 1.96
    if not count:
        return "none"
    spread = z * math.sqrt(hits * (count - hits) / count + z * z / 4)
    low, high = ((hits + z * z / 2 + side * spread) / (count + z * z) for side in (-1, 1))
    return f"{hits}/{count} = {hits / count:.2%} ({low:.2%} to {high:.2%})"


class Stopwatch:
    """Times calls by the clock and by the processor, which differ on a busy machine."""

    def __init__(self) -> None:
        self.wall: list[float] = []
        self.cpu: list[float] = []

    def __enter__(self) -> None:
        self.start = time.perf_counter(), time.process_time()

    def __exit__(self, *_: object) -> None:
        self.wall.append(1000 * (time.perf_counter() - self.start[0]))
        self.cpu.append(1000 * (time.process_time() - self.start[1]))

    def __str__(self) -> str:
        return "; ".join(
            f"{name} ms mean {statistics.mean(times):.2f}, "
            f"p95 {sorted(times)[int(0.95 * len(times))]:.2f}, max {max(times):.0f}"
            for name, times in (("CPU", self.cpu), ("wall", self.wall))
        )


def peak_megabytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak >> (20 if sys.platform == "darwin" else 10)


def deals(count: int, rng: random.Random) -> list[str]:
    return [shuffled_deal(rng) for _ in range(count)]


def report_player(name: str, policy: Policy, stocks: list[str], level: Level) -> None:
    watch = Stopwatch()

    def timed(view: View) -> str:
        with watch:
            return policy(view)

    wins, scores = [], []
    for deal in stocks:
        game = play_deal(deal, level, timed)
        wins.append(game.status is Status.WON)
        scores.append(game.score().total)
    print(f"{name}, {level}: {share(wins)}, mean score {statistics.mean(scores):.0f}")
    print(f"    a move: {watch}")


def hint(view: View) -> str:
    return advisor.advise(view).move


def memory(games: int, rng: random.Random) -> None:
    """Meaningful as the first section of a run, once the kernels are in the disk cache."""
    before = peak_megabytes()
    import numba  # noqa: F401

    with_numba = peak_megabytes()
    with (watch := Stopwatch()):
        advisor.warm()
    warm = peak_megabytes()
    for deal in deals(games, rng):
        play_deal(deal, Level.CLASSIC, hint)
    print(f"warming: CPU {watch.cpu[0]:.0f} ms, wall {watch.wall[0]:.0f} ms")
    print(f"peak MB: {before} at first, {with_numba} with numba, {warm} warm, ", end="")
    print(f"{peak_megabytes()} with full caches")


def classic(games: int, rng: random.Random) -> None:
    stocks = deals(games, rng)
    report_player("Baseline", by_rank_range, stocks, Level.CLASSIC)
    report_weak_bots(stocks[: games // 2], Level.CLASSIC)
    report_player("Advisor", hint, stocks, Level.CLASSIC)


def report_weak_bots(stocks: list[str], level: Level) -> None:
    for player in HOUSE_PLAYERS[:2]:
        player.play(stocks[0], level)  # compiles
        report_player(player.name, player.policy, stocks, level)


def expert(games: int, rng: random.Random) -> None:
    stocks = deals(games, rng)
    report_weak_bots(stocks, Level.EXPERT)
    report_player("Advisor", hint, stocks, Level.EXPERT)


def points(games: int, rng: random.Random) -> None:
    stocks = deals(games, rng)
    for player in HOUSE_PLAYERS[2:]:
        report_player(player.name, player.policy, stocks, Level.CLASSIC)


def peek(games: int, rng: random.Random) -> None:
    report_player("Advisor", hint, deals(games, rng), Level.PEEK)


def untidy(games: int, rng: random.Random) -> None:
    """A first hint in a weak player's game, with nothing cached; and rating a whole game."""
    from solver_tasks.players.weak_positions import untidy_position

    first_hints, ratings = Stopwatch(), Stopwatch()
    for _ in range(games):
        view = untidy_position(rng, Level.CLASSIC).view()
        with first_hints:
            advisor.advise(view)
    print(f"first hint: {first_hints}")
    for deal in deals(games // 10 + 1, rng):
        position = Position.start(deal)
        moves = HOUSE_PLAYERS[0].play(deal, Level.CLASSIC).moves
        with ratings:
            for move in moves:
                advisor.rate_moves(position.view())
                position = position.play(move)
    print(f"rating every move of a game: {ratings}")


def story(games: int, rng: random.Random) -> None:
    """How often a card's planned foundation changes from one hint to the next."""
    starts = [Position.start(deal) for deal in deals(games, rng)]
    few = starts[: games // 10 + 1]
    players = (
        ("takes each hint's marks over", starts, True, 0),
        ("takes no marks over", few, False, 0),
        ("the same, with one move in ten at random", few, False, 0.1),
    )
    for name, some, taking_over, slips in players:
        tallies = [
            hint_story.follow_hints(start, rng, taking_over=taking_over, slips=slips)
            for start in some
        ]
        said, silent, score = (
            statistics.mean(tally[key] for tally in tallies) for key in ("said", "silent", "score")
        )
        print(f"{name}: {share([bool(tally['won']) for tally in tallies])}, mean score {score:.0f}")
        print(f"    changes of plan a game: {said:.2f} said, {silent:.2f} silent")


def slowest(tries: int, rng: random.Random) -> None:
    from benchmarks import slow_hints

    for name, question in slow_hints.QUESTIONS.items():
        for level in Level:
            cost, case = slow_hints.hunt(question, level, tries, rng)
            print(f"{name}, {level}: CPU {cost:.0f} ms\n    {case}", flush=True)


def calibration(games: int, rng: random.Random) -> None:
    report_calibration(Level.CLASSIC, games, rng)
    report_calibration(Level.PEEK, games // 2, rng)


def expert_calibration(games: int, rng: random.Random) -> None:
    report_calibration(Level.EXPERT, games, rng)


def report_calibration(level: Level, games: int, rng: random.Random) -> None:
    """The advisor takes over weak players' games. A game counts once in a tenth that it meets."""
    from solver_tasks.players.weak_positions import untidy_position
    from solver_tasks.training.calibration import play_forecasts

    player = advisor.shipped_advisor(level)
    tenths: list[list[tuple[float, bool]]] = [[] for _ in range(10)]
    for _ in range(games):
        game = play_forecasts(player, untidy_position(rng, level))
        first_visits = {}
        for estimate, placed, won in reversed(game):
            chance = player.model.chance(estimate, placed, peeking=level is Level.PEEK)
            first_visits[min(9, int(10 * chance))] = chance, won
        for tenth, visit in first_visits.items():
            tenths[tenth].append(visit)
    for visits in filter(None, tenths):
        chances, wins = zip(*visits, strict=True)
        print(f"{level}: said {statistics.mean(chances):.1%}, won {share(wins)}")


def solving(games: int, rng: random.Random) -> None:
    solver.warm()
    stocks = deals(games, rng)
    for level in (Level.CLASSIC, Level.EXPERT):
        watch, results = Stopwatch(), []
        for deal in stocks:
            start = Position.start(deal, level)
            with watch:
                result, moves = solver.solve(start)
            results.append(result)
            if result is not solver.Outcome.WON:
                print(f"{result}: {deal}")
            elif start.play_all(moves).status is not Status.WON:
                sys.exit(f"The line for {deal} does not win.")
        print(f"{level}: won {share([result is solver.Outcome.WON for result in results])}")
        print(f"    a deal: {watch}; peak {peak_megabytes()} MB")


def habits(games: int, rng: random.Random) -> None:
    from benchmarks.players.habits import RULES, bound_by, tally_habits

    stocks = deals(games, rng)
    for habit, occasions in tally_habits(stocks).items():
        print(f"{habit}: {share(occasions)}")
    for name, rule in RULES.items():
        ends = [play_deal(deal, Level.CLASSIC, bound_by(rule)).status for deal in stocks]
        print(f"wins if it {name}: {share([end is Status.WON for end in ends])}")


SECTIONS: dict[Callable[[int, random.Random], None], int] = {
    memory: 30,
    classic: 2000,
    peek: 1000,
    expert: 2000,
    points: 2000,
    untidy: 200,
    story: 2000,
    slowest: 1000,
    calibration: 6000,
    expert_calibration: 3000,
    solving: 10_000,
    habits: 200,
}


def main() -> None:
    names = [section.__name__ for section in SECTIONS]
    parser = argparse.ArgumentParser(description="Measure the advisor, solver and house players.")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(names)}; default: all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if unknown := set(args.sections) - set(names):
        parser.error(f"no section is called {min(unknown)}")
    print(f"Advisor {advisor.version_of(Level.CLASSIC)}")
    for section, games in SECTIONS.items():
        if section.__name__ in (args.sections or names):
            print(f"\n## {section.__name__}", flush=True)
            if section is not memory:
                advisor.warm()
            section(max(2, round(games * args.scale)), random.Random(f"benchmark {args.seed}"))


if __name__ == "__main__":
    main()
