"""How many cheating models the fair-play checks flag, and how many honest ones.

python -m benchmarks.fair_play [--tuning] [--scale 0.1] [--level peek] [--keep DIR] [MODEL ...]

`--tuning` plays the other deals, on which the thresholds were chosen. With `--keep`, games and
their measures are saved as they come, and a later run does only what is missing. After changing
a measure, delete measures.jsonl there.
"""

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from benchmarks import fair_play_players as players
from benchmarks.disk_cache import Kept
from benchmarks.fair_play_players import Planner, Player, by_policy
from benchmarks.strength import share
from game import advisor
from game.engine import Level, Position, shuffled_deal
from solver_tasks import solver
from solver_tasks.fair_play.measures import Measures, measure, signs
from solver_tasks.players import baseline, house

CAREERS = 300  # of each honest model, drawn from its games


class Model(NamedTuple):
    play: Player
    games: int
    career: int = signs.WINDOW  # the games that one player has to be flagged in


HONEST = {
    "baseline": Model(by_policy(baseline.by_rank_range), 300),
    "erratic": Model(Planner(noise=1.0), 600),
    "rookie": Model(by_policy(house.rookie), 450),
    "club": Model(by_policy(house.club_player), 450),
    "chips": Model(players.by_chips(0), 900),
    "slipping": Model(players.by_chips(0.1), 300),
    "network": Model(Planner(noise=0.3), 490),
    "for-points": Model(Planner(noise=0.3, greed=1.0), 480),
    "own-habits": Model(players.with_own_habits, 210),
    "best-of-20": Model(players.best_of(20, Planner(noise=0.5, greed=1.0)), 120, career=1),
}
CHEATS = {
    "solver": Model(players.solvers_line, 500, career=1),
    "copier": Model(by_policy(house.advisor), 250, career=5),
    "points-copier": Model(by_policy(house.points_player), 250, career=5),
    "loose-copier": Model(partial(players.with_own_habits, share=0.3), 60, career=5),
    "reckless-scout": Model(players.reckless_scout, 150),
    "rehearser": Model(players.best_of(10, Planner(noise=0.6)), 150),
    "scout": Model(Planner(noise=0.3, greed=1.0, width=64), 150),
    "careful-scout": Model(Planner(noise=0.3, greed=1.0, width=64, peeks=3), 150),
}
MODELS = HONEST | CHEATS


class Played(NamedTuple):
    won: bool
    score: int
    measures: Measures
    seconds: float  # of processor time, to measure it


def games_of(name: str, options: argparse.Namespace) -> Iterator[Played]:
    games, measured = Kept(options.keep, "games"), Kept(options.keep, "measures")
    for number in range(max(1, round(MODELS[name].games * options.scale))):
        seed = f"{'tuning' if options.tuning else 'report'} {options.level} {name} {number}"
        rng = random.Random(seed)
        start = Position.start(shuffled_deal(rng), options.level)
        moves = games.get(seed, partial(_play, MODELS[name], start, rng)).split()
        seconds, measures = measured.get(seed, partial(_measure, start, moves))
        score = start.play_all(moves).score()
        yield Played(score.won, score.total, Measures(**measures), seconds)


def _play(model: Model, start: Position, rng: random.Random) -> str:
    return " ".join(model.play(start.deal, start.level, rng).moves)


def _measure(start: Position, moves: list[str]) -> tuple[float, dict[str, Any]]:
    solution = solver.solve(start, work=solver.WORK_A_SECOND).moves
    began = time.process_time()
    measures = measure(start, moves, solution)
    return time.process_time() - began, measures._asdict()


def flags(career: signs.Games) -> list[bool]:
    """For each game, oldest first, whether it puts its player in the queue."""
    return [bool(signs.signs(career[last::-1])) for last in range(len(career))]


def careers_of(games: Sequence[Played], length: int) -> list[list[Measures]]:
    measures = [game.measures for game in games]
    return [measures[first : first + length] for first in range(0, len(measures), length)]


def most_evidence(careers: Sequence[signs.Games]) -> str:
    runs = [career[last::-1] for career in careers for last in range(len(career))]
    if not runs:
        return "none"
    most = {"solver": max(run[0].as_solver for run in runs if run[0])} | {
        name: round(max(check.strongest_run(run)[0] for run in runs), 1)
        for name, check in signs.CHECKS.items()
    }
    return ", ".join(f"{name} {weight}" for name, weight in most.items())


def report(name: str, games: Sequence[Played]) -> None:
    length = MODELS[name].career
    careers = careers_of(games, length)
    sums = Measures(*map(sum, zip(*(game.measures for game in games), strict=True)))
    print(
        f"{name}: {len(games)} games, wins {mean(game.won for game in games):.1%}, "
        f"scores {mean(game.score for game in games):.0f}, agrees in "
        f"{sums.as_advisor}/{sums.free_choices} free choices and "
        f"{sums.as_points_advisor}/{sums.free_for_points} for points, "
        f"{1000 * mean(game.seconds for game in games):.0f} ms to measure\n"
        f"  games flagged: {share([flag for career in careers for flag in flags(career)])}\n"
        f"  players flagged within {length}: "
        f"{share([any(flags(career)) for career in careers if len(career) == length])}\n"
        f"  most evidence: {most_evidence(careers)}",
        flush=True,
    )


def report_honest(played: dict[str, list[Played]]) -> None:
    careers = [
        career
        for name, games in played.items()
        for career in careers_of(games, MODELS[name].career)
    ]
    whole = [career for career in careers if len(career) == signs.WINDOW]
    print(f"Honest games flagged: {share([flag for each in careers for flag in flags(each)])}")
    print(f"Honest players flagged in 30 games: {share([any(flags(each)) for each in whole])}")
    rng = random.Random(0)
    drawn = [
        rng.choices(games, k=signs.WINDOW)
        for name, games in played.items()
        for _ in range(CAREERS if MODELS[name].career == signs.WINDOW else 0)
    ]
    redrawn: dict[str, list[signs.Games]] = {
        "every game measured": [[game.measures for game in games] for games in drawn],
        "only wins measured": [[g.measures if g.won else None for g in games] for games in drawn],
    }
    for how, each in redrawn.items():
        flagged = sum(any(flags(career)) for career in each)
        print(f"Redrawn from those games, {how}: {flagged}/{len(each)}; {most_evidence(each)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL", help=", ".join(MODELS))
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--level", type=Level, default=Level.CLASSIC)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    if unknown := set(options.models) - set(MODELS):
        parser.error(f"no model is called {min(unknown)}")
    advisor.warm()
    played = {}
    for name in options.models or MODELS:
        played[name] = list(games_of(name, options))
        report(name, played[name])
    if honest := {name: games for name, games in played.items() if name in HONEST}:
        report_honest(honest)


if __name__ == "__main__":
    main()
