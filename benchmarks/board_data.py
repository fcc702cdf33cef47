"""Made-up results for the boards' benchmark, generated inside PostgreSQL. Their logs are empty."""

from datetime import timedelta
from typing import Any

from django.db import connection
from django.utils import timezone

from accounts.models import User
from game.deals import calendar
from game.engine import shuffled_deal
from game.models import Daily, Deal, Game
from leaderboard.boards.rebuilding import rebuild

PAST_DAYS = 200

# Of the games, 35% are wins, 5% score nothing, and 20% have a hint.
_GAMES = """
INSERT INTO game_game (id, deal_id, player_id, guest, mode, ranked, opening, log, v, hints,
    hint_count, status, score, home, started_at, ended_at, deadline)
SELECT lpad(%(deal)s::text, 6, '0') || lpad(player::text, 10, '0'), %(deal)s, player, '', %(mode)s,
    true, '[]', '[]', 0, '[]', (random() < 0.2)::int,
    CASE WHEN luck > 0.65 THEN 'won' ELSE 'lost' END,
    CASE WHEN luck > 0.65 THEN 760 + 5 * floor(random() * 40)
        WHEN luck > 0.05 THEN 10 + 5 * floor(random() * 120) ELSE 0 END,
    4, %(opens)s, %(opens)s + random() * interval '23 hours', %(opens)s
FROM (SELECT player, random() AS luck FROM generate_series(%(first)s::int, %(last)s::int) player) _
"""
_PLAYERS = """
INSERT INTO accounts_user (id, username, name_skeleton, name_outline, password, email,
    is_superuser, is_staff, is_active, date_joined)
SELECT n, 'Player ' || n, n, n, '', '', false, false, true, now() FROM generate_series(1, %s) n
"""


def fill(games: int) -> User:
    """Fill empty tables, and return a player who is last on every board.

    There is a player for every ten games. All play today's daily and Classic #1. Each past daily
    is played by the same regular 2% of them, and by another 2% who take turns.
    """
    players, share = games // 10, games // 500
    today = calendar.today()
    with connection.cursor() as cursor:
        cursor.execute("SELECT setseed(0)")
        # Skips the checks of foreign keys, which would take most of the time.
        cursor.execute("SET session_replication_role = replica")
        cursor.execute(_PLAYERS, [players])

        def played(deal: Deal, first: int, count: int) -> None:
            mode = "daily" if deal.rules.dated else "practice"
            about: dict[str, Any] = {"deal": deal.pk, "mode": mode, "opens": deal.opens_at}
            cursor.execute(_GAMES, about | {"first": first, "last": first + count - 1})

        for back in range(PAST_DAYS, -1, -1):
            day = today - timedelta(days=back)
            deal = _deal("daily", PAST_DAYS + 1 - back)
            deal.opens_at, deal.public_at = calendar.opening_of(day), calendar.closing_of(day)
            deal.save()
            Daily.objects.create(date=day, deal=deal)
            played(deal, 1, share if back else players)
            if back:
                played(deal, 1 + share * (1 + back % 48), share)
        played(_deal("level", 1), 1, players)

        last = timezone.now() + timedelta(days=1)
        Game.objects.filter(player=players).update(score=0, hint_count=0, ended_at=last)
        cursor.execute("ANALYZE")
        rebuild()
        cursor.execute("RESET session_replication_role")
        cursor.execute("VACUUM ANALYZE")
    return User.objects.get(pk=players)


def _deal(kind: str, number: int) -> Deal:
    now = timezone.now()
    return Deal.objects.create(
        kind=kind,
        level="classic",
        number=number,
        cards=shuffled_deal(),
        solution=[],
        grade=3,
        par=850,
        opens_at=now,
        public_at=now,
    )
