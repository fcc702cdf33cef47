"""How long closing a large daily takes on a throwaway database, at full size and at a tenth of it.

python -m benchmarks.rating_speed [--players 100000]

It uses SQLite, or PostgreSQL with TEST_DATABASE=postgresql. The scores are made up.
"""

import argparse
import os
import random
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from statistics import median

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import User
from game.models import Game
from leaderboard.ratings import closing, scale
from leaderboard.ratings.models import Rating
from tests.support.ratings import past_daily


def fill(players: int, rng: random.Random) -> None:
    """Everyone has a rating of their own, and has played the daily that closed last."""
    call_command("flush", interactive=False)
    deal = past_daily(2, {})
    assert deal.public_at
    names = (f"p{number}".replace("1", "x") for number in range(players))
    people = User.objects.bulk_create((User(username=name) for name in names), 2000)
    rated = {"deals": 20, "played_at": deal.public_at - timedelta(days=1)}
    Rating.objects.bulk_create(
        (
            Rating(
                player=each, rating=rng.gauss(1400, 250), deviation=rng.uniform(60, 300), **rated
            )
            for each in people
        ),
        2000,
    )
    ended = {"status": "lost", "ended_at": deal.opens_at, "deadline": deal.public_at}
    rng.shuffle(people)
    Game.objects.bulk_create(
        (
            Game(
                player=each, deal=deal, mode="daily", ranked=True, score=rng.randrange(900), **ended
            )
            for each in people
        ),
        2000,
    )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def close(players: int) -> None:
    tasks, cpu, more = [], time.process_time(), True
    while more:
        began = time.perf_counter()
        more = closing.rate_some()
        tasks.append(time.perf_counter() - began)
    cpu = time.process_time() - cpu
    assert Rating.objects.filter(deals=21).count() == players
    library = seconds(lambda: [scale.after(scale.NEWCOMER, 1400, 800) for _ in range(players)])
    print(
        f"{players:,} players on {connection.vendor}: {sum(tasks):.1f} s ({cpu:.1f} s of this "
        f"process's CPU) in {len(tasks)} tasks, the longest {max(tasks):.2f} s. "
        f"Baseline, the library's arithmetic alone: {library:.1f} s"
    )


def read_board() -> None:
    client = Client(SERVER_NAME="localhost")
    client.force_login(Rating.objects.earliest("rating").player)
    for query in ("", "?around=me"):
        read = partial(client.get, f"/api/v1/leaderboards/rating{query}")
        assert read().status_code == 200
        taken = median(seconds(read) for _ in range(20))
        print(f"  the board{query} for its last player: median {1000 * taken:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    players = parser.parse_args().players
    if players < 10:
        parser.error("choose at least 10 players")
    call_command("migrate", verbosity=0)
    for size in (players // 10, players):
        fill(size, random.Random(0))
        close(size)
        read_board()


if __name__ == "__main__":
    main()
