"""How every test of a fault ends."""

import json
import time
from contextlib import contextmanager

# Promised in docs/running/operations.md. Recovery takes far less, so a busy machine passes too.
PROMISED_SECONDS = 10


@contextmanager
def promptly():
    began = time.monotonic()
    yield
    assert time.monotonic() - began < PROMISED_SECONDS


def assert_nothing_lost_or_doubled(crowd, query):
    """`query` gives the rows of an SQL statement."""
    crowd.plays_on()
    acknowledged, names = crowd.stop(), {player.name for player in crowd.players}
    rows = query(
        "SELECT username, g.id, CAST(log AS text) FROM game_game g "
        "JOIN accounts_user u ON u.id = player_id WHERE v > 0"
    )
    logs = {game: json.loads(log) for name, game, log in rows if name in names}
    assert {game: [move for move, _ in log] for game, log in logs.items()} == acknowledged
