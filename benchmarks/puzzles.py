"""How soon a fresh installation has its puzzles, and whether their answers hold."""

import argparse
import itertools
import os
import random
import sqlite3
import statistics
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import django

from game.engine import Position, Status, View
from solver_tasks.players.house import advisor
from solver_tasks.players.playing import play_out
from tests.support.environment import for_subprocess
from tests.support.processes import Installation

WAIT_SECONDS = 900


def supply() -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Installation(Path(folder))
        site.environment = for_subprocess(CALCULATION_DATA_DIR=folder)
        try:
            site.serve()
            began = time.monotonic()
            with closing(sqlite3.connect(Path(folder) / "calculation.sqlite3")) as database:
                for wanted in (1, 50, 200):
                    while (
                        database.execute("SELECT count(*) FROM puzzles_puzzle").fetchone()[0]
                        < wanted
                    ):
                        if time.monotonic() - began > WAIT_SECONDS:
                            raise SystemExit(f"No {wanted} puzzles after {WAIT_SECONDS} s.")
                        time.sleep(0.2)
                    print(f"{wanted} puzzles {time.monotonic() - began:.1f} s after serving began")
        finally:
            site.stop()


def answers(count: int, games: int, rng: random.Random) -> None:
    """Proofs are repeated by a plain search. Estimates are set against games played out."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from game.puzzles.answers import answers_of
    from solver_tasks.puzzles.finding import puzzles_of_a_game
    from tests.support.puzzles import true_chance

    endless = (puzzle for _ in itertools.count() for puzzle in puzzles_of_a_game(rng))
    puzzles = list(itertools.islice(endless, count))
    print(Counter(each.theme for each in puzzles), Counter(str(each.proof) for each in puzzles))
    agreed: list[bool] = []
    rows: dict[bool, list[tuple[float, float]]] = {True: [], False: []}
    leads = []
    for puzzle in puzzles:
        view, moves = puzzle.view, list(answers_of(puzzle).values())
        for each in moves:
            if puzzle.proof == "search":
                agreed.append(abs(true_chance(view, each.move) - each.chance) < 1e-9)
            elif each.accepted or not each.chance:
                agreed.append(true_chance(view, each.move, look_ahead=False) == each.accepted)
        if puzzle.proof == "estimate" and games:
            unseen = "".join(rank * left for rank, left in view.unseen.items())
            stocks = ["".join(rng.sample(unseen, len(unseen))) for _ in range(games)]
            closest = (
                [each for each in moves if each.accepted][-1],
                next(each for each in moves if not each.accepted),
            )
            won = [_share_won(view, each.move, stocks) for each in closest]
            for each, share in zip(closest, won, strict=True):
                rows[each.accepted].append((each.chance, share))
            leads.append(won[0] - won[1])
    print(f"The plain search agrees on {sum(agreed)} of {len(agreed)} moves")
    if leads:
        for accepted, name in ((True, "Worst accepted"), (False, "Best refused")):
            said, wins = map(statistics.mean, zip(*rows[accepted], strict=True))
            print(f"{name} move: said {said:.0%}, won {wins:.0%}")
        print(f"The accepted move won more in {sum(lead > 0 for lead in leads)} of {len(leads)},")
        print(f"and less in {sum(lead < 0 for lead in leads)}, over {games} games each")


def _share_won(view: View, move: str, stocks: list[str]) -> float:
    starts = (Position.start(view.seen + stock).play_all([*view.moves, move]) for stock in stocks)
    return statistics.mean(play_out(start, advisor).status is Status.WON for start in starts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", choices=["supply", "answers"])
    parser.add_argument("--puzzles", type=int, default=60)
    parser.add_argument("--games", type=int, default=20, help="played out after each move")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.section == "supply":
        supply()
    else:
        answers(options.puzzles, options.games, random.Random(options.seed))
