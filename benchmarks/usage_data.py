"""Made-up games for the usage benchmark, generated inside PostgreSQL or SQLite.

Their logs have a real game's length, since a scan of the table has to step over them.
"""

import json
import random
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from game.deals import calendar
from game.engine import shuffled_deal
from game.models import Daily, Deal
from leaderboard.usage.counting import DAYS

OLDER_DAYS = 340

_NUMBERS = """
WITH RECURSIVE numbers(n) AS (
    SELECT CAST(%(first)s AS bigint) UNION ALL SELECT n + 1 FROM numbers WHERE n < %(last)s
)
"""
_ACCOUNTS = """
INSERT INTO accounts_user (id, username, name_skeleton, name_outline, password, email,
    is_superuser, is_staff, is_active, date_joined)
SELECT n, 'Player ' || n, n, n, '', '', false, false, true, %(at)s FROM numbers
"""
# Of five games one is a guest's, and two are dailies. Three in ten are resigned part of the way.
_GAMES = """
INSERT INTO game_game (id, deal_id, player_id, guest, mode, ranked, opening, log, v, hints,
    hint_count, status, score, home, started_at, ended_at, deadline)
SELECT CAST(1000000000000000 + n * 2654435761 %% 999999999989 AS text),
    CASE WHEN n %% 5 > 2 THEN %(daily)s ELSE %(level)s END,
    CASE WHEN n %% 5 > 0 THEN 1 + (n / 5 * 4 + n %% 5) * 1000003 %% %(accounts)s END,
    CASE WHEN n %% 5 > 0 THEN '' ELSE CAST(n / 8 * 2654435761 %% 999999999989 AS text) END,
    CASE WHEN n %% 5 > 2 THEN 'daily' ELSE 'coached' END, n %% 5 > 2, '[]',
    CASE WHEN n / 5 %% 10 < 3 THEN {short} ELSE {whole} END, 0, '[]', 0,
    CASE WHEN n / 5 %% 10 < 3 THEN 'resigned' WHEN n / 5 %% 10 < 7 THEN 'won' ELSE 'lost' END,
    0, 4, %(at)s, %(at)s, %(at)s
FROM numbers WHERE true ON CONFLICT DO NOTHING
"""


def fill(games: int, recent: float) -> None:
    """Add games: that share in the days that the page shows, and the rest in the year before."""
    accounts, today = games // 10, calendar.today()
    per_day = [games * (1 - recent) / OLDER_DAYS] * OLDER_DAYS + [games * recent / DAYS] * DAYS
    as_json = "CAST(%({})s AS jsonb)" if connection.vendor == "postgresql" else "%({})s"
    insert = _GAMES.format(short=as_json.format("short"), whole=as_json.format("whole"))
    shared: dict[str, Any] = {"level": _deal("level", 1).pk, "short": _log(20), "whole": _log(80)}
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Skips the checks of foreign keys, which would take most of the time.
            cursor.execute("SET LOCAL session_replication_role = replica")
        else:
            cursor.execute("PRAGMA cache_size = -500000")
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        cursor.execute(_NUMBERS + _ACCOUNTS, {"first": 1, "last": accounts, "at": now})
        last = 0
        for number in range(1, len(per_day) + 1):
            day = today - timedelta(days=len(per_day) - number)
            daily = Daily.objects.create(date=day, deal=_deal("daily", number))
            first, last = last + 1, round(sum(per_day[:number]))
            at = connection.ops.adapt_datetimefield_value(calendar.opening_of(day))
            own: dict[str, Any] = {"first": first, "last": last, "at": at, "daily": daily.deal_id}
            if first <= last:
                cursor.execute(_NUMBERS + insert, shared | own | {"accounts": accounts})
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
    connection.close()


def _log(moves: int) -> str:
    chance = random.Random(moves)
    sources = ["s" if number % 5 < 3 else chance.choice("abcd") for number in range(moves)]
    times = sorted(chance.sample(range(5000 * moves), moves))
    return json.dumps(
        [[each + chance.choice("1234"), at] for each, at in zip(sources, times, strict=True)]
    )


def _deal(kind: str, number: int) -> Deal:
    now = timezone.now()
    fields = {"solution": [], "grade": 1 + number % 5, "par": 850, "opens_at": now}
    return Deal.objects.create(
        kind=kind, level="classic", number=number, cards=shuffled_deal(), public_at=now, **fields
    )
