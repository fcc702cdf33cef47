"""Whole requests for boards, through every middleware, as a last-placed viewer, uncached."""

import statistics
import time
from collections.abc import Callable
from functools import partial

from django.core.cache import caches
from django.core.management import call_command
from django.db import connection
from django.db.models import Sum
from django.test import Client

from game.deals import calendar
from game.models import Game
from leaderboard.boards.ledger import counting_games
from leaderboard.leagues import owning
from leaderboard.leagues.models import League, Membership
from leaderboard.models import Follow

from .board_data import fill

LIMIT_MS = 50
LIMIT_RATIO = 3
CIRCLE = 499
TOP = "top 50 and own rank"
BASELINE = "baseline: the queries alone, counting games"
BASELINE_SAMPLES = 20
PAGES = {
    "daily/today": "/daily/today/",
    "levels/classic/1": "/levels/classic/1/",
    "week": "/boards/week/",
    "month": "/boards/month/",
    "all": "/boards/all/",
}

Case = tuple[str, str]
Work = Callable[[], None]


def compare(games: int, samples: int) -> bool:
    """Print the figures, and say whether they are within the limits."""
    sizes = (games // 10, games)
    for size in sizes:
        _store(size)
    return _report(sizes, samples)


def _use(games: int) -> None:
    """Each size has a schema, so that the two can take turns and meet the same background load."""
    with connection.cursor() as cursor:
        cursor.execute(f"SET search_path TO games_{games}")


def _store(games: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA games_{games}")
    _use(games)
    call_command("migrate", verbosity=0)
    began = time.perf_counter()
    viewer = fill(games)
    stored = Game.objects.ended().count()
    print(f"{stored:,} games stored and counted in {time.perf_counter() - began:.0f} s", flush=True)
    league = owning.create(viewer, "Benchmark")
    others = range(1, CIRCLE + 1)
    Follow.objects.bulk_create(Follow(follower=viewer, followed_id=pk) for pk in others)
    Membership.objects.bulk_create(Membership(league=league, player_id=pk) for pk in others)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE leaderboard_follow, leagues_membership")


def _report(sizes: tuple[int, int], samples: int) -> bool:
    cases = {size: _cases(size) for size in sizes}
    print(f"| Board | Request | p95 ms, {sizes[0]:,} games | p95 ms, {sizes[1]:,} games | Ratio |")
    print("|---|---|--:|--:|--:|")
    within_limits = True
    for case in cases[sizes[0]]:
        rounds = BASELINE_SAMPLES if case[1] == BASELINE else samples
        tenth, full = _p95s({size: cases[size][case] for size in sizes}, rounds)
        print(f"| {' | '.join(case)} | {tenth:.1f} | {full:.1f} | {full / tenth:.1f} |", flush=True)
        if case[1] == TOP and full > min(LIMIT_MS, LIMIT_RATIO * tenth):
            within_limits = False
    return within_limits


def _cases(games: int) -> dict[Case, Work]:
    _use(games)
    league, client = League.objects.get(), Client()
    client.force_login(league.owner)
    addresses: dict[Case, str] = {}
    for board, page in PAGES.items():
        api = f"/api/v1/leaderboards/{board}"
        last = client.get(f"{api}?around=me").json()
        assert last["entries"][-1] == last["me"], f"The viewer is not last on {board}"
        addresses |= {
            (board, TOP): api,
            (board, "no hints"): f"{api}?hints=none",
            (board, "around me"): f"{api}?around=me",
            (board, "last page"): f"{api}?page={last['pages']}",
            (board, f"following {CIRCLE}"): f"{api}?players=following",
            (board, "the HTML page"): f"{page}?players=all",
        }
    addresses[f"league of {CIRCLE + 1}", "the HTML page"] = f"/leagues/{league.pk}/month/today/"
    addresses[f"{CIRCLE} friends", "the home page"] = "/"
    addresses[f"{CIRCLE} friends", "the daily's page"] = "/daily/today/"
    return {case: partial(_get, client, address) for case, address in addresses.items()} | {
        ("daily/today", BASELINE): _daily_from_games,
        ("all", BASELINE): _all_time_from_games,
    }


def _get(client: Client, address: str) -> None:
    assert client.get(address).status_code == 200, address


def _daily_from_games() -> None:
    games = counting_games().filter(deal__daily__date=calendar.today())
    list(games.order_by("-score", "ended_at").values("player", "score")[:50])
    games.filter(score__gt=0).count()


def _all_time_from_games() -> None:
    dailies = counting_games().filter(mode="daily")
    totals = dailies.values("player").annotate(total=Sum("score"))
    list(totals.order_by("-total")[:50])
    totals.filter(total__gt=0).count()


def _p95s(work_at: dict[int, Work], samples: int) -> list[float]:
    """In milliseconds for each size, after one round to warm up."""
    times: dict[int, list[float]] = {size: [] for size in work_at}
    for _ in range(1 + samples):
        for size, work in work_at.items():
            _use(size)
            # The worst case. A kept page would hide what the board's size costs.
            caches["recent"].clear()
            caches["durations"].clear()
            began = time.perf_counter()
            work()
            times[size].append(1000 * (time.perf_counter() - began))
    return [statistics.quantiles(each[1:], n=20, method="inclusive")[-1] for each in times.values()]
