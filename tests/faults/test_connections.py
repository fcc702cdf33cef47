"""PostgreSQL's connections: behind PgBouncer, in short supply, and held up by a lock."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import psycopg
import pytest

from config.db import connections
from tests.faults.checks import assert_nothing_lost_or_doubled
from tests.faults.crowd import Crowd
from tests.support.processes import real_stack
from tests.support.services import PgBouncer
from tests.support.waiting import eventually

pytestmark = pytest.mark.services

LIMITS = "SELECT current_setting('lock_timeout'), current_setting('statement_timeout')"
LIMITS_OF_A_WORKER = f"""
import json
from django.db import connection, transaction
from config.db import timeouts
timeouts.adopt(timeouts.WORKER)
with connection.cursor() as cursor:
    alone = cursor.execute("{LIMITS}").fetchone()
    with transaction.atomic():
        cursor.execute("SELECT 1")
        print(json.dumps([alone, cursor.execute("{LIMITS}").fetchone()]))
"""
SHARED_COMMITS = """
import asyncio
from game.play.sql import Change
from game.realtime.batch_connection import BatchConnection
game = Game.objects.filter(v__gt=0).first()
change = Change(game, game.position, {})
async def commit():
    print(await (await BatchConnection.open()).update_each([change]))
for _ in range(3):
    asyncio.run(commit())
"""
KEPT_PLANS = """
import os, psycopg
from django.db import OperationalError, connection
from game.service.sessions import account_with
def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.description and cursor.fetchone()[0]
pk = User.objects.first().pk
found = [len(account_with(pk)) for _ in range(5)]
print(found, sql("SELECT count(*) FROM pg_prepared_statements"))
with psycopg.connect(os.environ["DATABASE_URL"]) as migration:
    migration.execute("ALTER TABLE accounts_user ALTER time_zone TYPE varchar(65)")
try:
    account_with(pk)
except OperationalError:
    connection.close()
    print("Try again:", len(account_with(pk)))
"""


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """Migrated and minted through a pooler, too."""
    with real_stack(tmp_path_factory.mktemp("connections")) as stack:
        pooler = PgBouncer(stack.postgres, "transaction", sessions=2).start()
        stack.environment["DATABASE_URL"] = pooler.url
        # Two at once, as servers that start together would.
        preparing = [stack.start("prepare") for _ in range(2)]
        statuses = [each.wait() for each in preparing]
        pooler.remove()
        assert statuses == [0, 0], [each.log.read_text() for each in preparing]
        yield stack


@pytest.fixture
def stack(prepared):
    prepared.environment["DATABASE_URL"] = prepared.postgres.url
    yield prepared
    prepared.stop()


def health_of(server, route="/healthz"):
    return httpx.get(server.url + route, trust_env=False, timeout=60)


@pytest.mark.parametrize(("mode", "sessions"), [("transaction", 2), ("session", 40)])
def test_behind_pgbouncer_all_works_and_each_client_has_its_own_limits(
    stack, mode, sessions, tmp_path
):
    with ExitStack() as cleanup:
        pooler = PgBouncer(stack.postgres, mode, sessions).start()
        cleanup.callback(pooler.remove)
        stack.environment["DATABASE_URL"] = pooler.url
        webs = [stack.serve("--no-prepare") for _ in range(2)]
        crowd = Crowd([web.url for web in webs])
        cleanup.callback(crowd.stop)
        crowd.plays_on()
        limits = stack.run("shell", "-v", "0", "-c", LIMITS_OF_A_WORKER).stdout
        assert json.loads(limits) == [["5s", "2min"]] * 2
        assert pooler.query(LIMITS) == [("0", "0")]
        assert stack.run("backup", tmp_path / "backup").returncode == 0
        assert health_of(webs[0]).status_code == 200
        assert_nothing_lost_or_doubled(crowd, stack.postgres.query)
        # A shared commit that failed would not show above, since its moves go the long way.
        committed = stack.run("shell", "-v", "0", "-c", SHARED_COMMITS)
        assert committed.stdout == b"{0}\n" * 3, committed.stderr.decode()


def test_a_compiled_query_keeps_its_plan_until_a_migration_outdates_it(stack):
    assert stack.shell(KEPT_PLANS) == "[1, 1, 1, 1, 1] 1\nTry again: 1"


def test_a_lock_on_the_games_leaves_no_connection_behind(stack):
    crowd = Crowd([stack.serve("--no-prepare").url], size=2)
    lines = "SELECT pid FROM pg_stat_activity WHERE application_name = 'calculation moves'"
    seen = set()
    with ExitStack() as cleanup:
        cleanup.callback(crowd.stop)
        crowd.plays_on()
        with psycopg.connect(stack.postgres.url) as migration:
            migration.execute("LOCK game_game")
            while len(seen) < 4:
                seen.update(*eventually(lambda: stack.postgres.query(lines)))
                time.sleep(0.1)
            assert len(stack.postgres.query(lines)) <= 2
        assert_nothing_lost_or_doubled(crowd, stack.postgres.query)


def test_web_processes_share_the_connections_and_say_when_there_are_too_few(stack):
    stack.postgres.stop()
    stack.postgres.start(options=["-c", "max_connections=25"])
    webs = [stack.serve("--no-prepare") for _ in range(2)]
    for web in webs:
        eventually(lambda web=web: "this site needs 24" in web.log.read_text())
    assert "PostgreSQL allows 22 connections" in health_of(webs[0]).text
    # Each would take a connection for every page thread, and together more than there are.
    with psycopg.connect(stack.postgres.url) as gate, ThreadPoolExecutor(24) as tabs:
        gate.execute("LOCK django_migrations")
        pages = tabs.map(lambda web: health_of(web, "/readyz"), webs * 12)
        time.sleep(1)
        [(used,)] = stack.postgres.query("SELECT count(datname) FROM pg_stat_activity")
        gate.commit()
        list(pages)
    assert used <= 2 * 7 + 2

    with ExitStack() as others:
        stack.stop()
        eventually(
            lambda: stack.postgres.query("SELECT count(datname) FROM pg_stat_activity") == [(1,)]
        )
        with suppress(psycopg.OperationalError):
            while True:
                others.enter_context(psycopg.connect(stack.postgres.url))
        command, late = stack.start("prepare"), stack.serve("--no-prepare")
        assert health_of(late, "/readyz").json()["message"] == connections.RAN_OUT
        assert command.wait() == 1
        assert command.log.read_text().endswith(f"{connections.RAN_OUT}\n")
