"""Parts that stop answering without dying, or stay away for long."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta

import psutil
import psycopg
from celery import Celery
from django.conf import settings

from config.db import timeouts
from game.service import queues
from tests.faults.checks import assert_nothing_lost_or_doubled, promptly
from tests.support.clients import Visitor
from tests.support.waiting import eventually

# Pauses that double from one second are, after this long, longer than recovery may take.
OUTAGE_SECONDS = int(os.environ.get("OUTAGE_SECONDS", 17))


@contextmanager
def frozen(process):
    parent = psutil.Process(process.pid)
    parent.suspend()
    # Listed only now, so that none is started in between.
    children = parent.children(recursive=True)
    try:
        for child in children:
            child.suspend()
        yield
    finally:
        for each in (*children, parent):
            each.resume()


def at_the_daily(name, url, sockets):
    visitor = Visitor(url).sign_up(name)
    socket = sockets.enter_context(closing(visitor.socket(visitor.start(mode="daily")["game"])))
    socket.receive()
    return visitor, socket


def resign(socket):
    eventually(lambda: socket.ask(type="move", v=0, move="resign").get("status") == "resigned")


def test_a_web_process_frozen_in_mid_transaction_holds_up_the_other_only_briefly(running):
    stuck, other = running.webs

    def sessions(condition):
        return running.postgres.query(f"SELECT 1 FROM pg_stat_activity WHERE {condition}")

    with ExitStack() as sockets:
        _, victim = at_the_daily("victim", stuck.url, sockets)
        # Enough to fill the other's threads, all in need of the victim's row: that of 0 points.
        rivals = [at_the_daily(f"rival{n}", other.url, sockets)[1] for n in range(4)]
        with psycopg.connect(running.postgres.url) as gate, ThreadPoolExecutor(5) as threads:
            gate.execute("LOCK leaderboard_tally")
            resigning = threads.submit(resign, victim)
            # Only a daily feeds the all-time board, and the crowd plays none.
            tallying = "query LIKE 'INSERT INTO leaderboard_tally%%''all''%%'"
            just_began = "wait_event_type = 'Lock' AND now() - query_start < '0.5s'"
            eventually(lambda: sessions(f"{tallying} AND {just_began}"))
            with frozen(stuck):
                gate.commit()
                eventually(lambda: sessions(f"state = 'idle in transaction' AND {tallying}"), 4)
                with promptly():
                    list(threads.map(resign, rivals))
                    running.crowd.plays_on(1, at=other.url)
            with promptly():
                resigning.result()
                running.crowd.plays_on(1)
    assert running.postgres.query(
        "SELECT players, (SELECT count(*) FROM game_game WHERE mode = 'daily' AND v = 1 "
        "AND status = 'resigned') FROM leaderboard_tally WHERE board = 'all' AND score = 0"
    ) == [(5, 5)]
    assert_nothing_lost_or_doubled(running.crowd, running.postgres.query)


def test_while_postgresql_is_frozen_everyone_is_told_within_seconds(running):
    with ExitStack() as sockets:
        visitor, socket = at_the_daily("patient", running.webs[0].url, sockets)
        paths = ["/", "/nothing/", "/readyz", "/healthz"] * settings.PAGE_THREADS
        with frozen(running.postgres.process), promptly(), ThreadPoolExecutor(len(paths)) as tabs:
            pages = tabs.map(visitor.http.get, paths)
            assert visitor.http.get("/livez").status_code == 200
            assert socket.ask(type="move", v=0, move="sa")["code"] == "unavailable"
            assert {page.status_code for page in pages} == {503}
        with promptly():
            eventually(lambda: socket.ask(type="move", v=0, move="sa").get("v") == 1)
            eventually(lambda: visitor.http.get("/").status_code == 200)
            running.crowd.plays_on(1)
        assert socket.ask(type="sync")["view"]["moves"] == ["sa"]
    assert_nothing_lost_or_doubled(running.crowd, running.postgres.query)


def test_after_a_long_outage_players_probes_and_the_worker_are_back_within_seconds(running):
    postgres = running.postgres

    def leave_a_session_to_purge():
        postgres.query("INSERT INTO django_session VALUES ('old', '', '2001-01-01') RETURNING 1")

    def is_purged():
        return not postgres.query("SELECT 1 FROM django_session WHERE session_key = 'old'")

    leave_a_session_to_purge()
    worker = running.start("worker", "--queues", "upkeep")
    with ExitStack() as stack:
        stack.callback(worker.kill)
        beat = stack.enter_context(
            Celery(broker=running.redis.url, set_as_current=False, fixups=[])
        )
        visitor, socket = at_the_daily("hopeful", running.webs[0].url, stack)
        eventually(is_purged)
        postgres.stop()
        back_at = time.monotonic() + OUTAGE_SECONDS
        assert socket.ask(type="move", v=0, move="sa")["code"] == "unavailable"
        assert visitor.http.get("/livez").status_code == 200
        with ThreadPoolExecutor() as tabs:
            pages = tabs.map(visitor.http.get, ["/", "/nothing/", "/readyz"])
            assert {page.status_code for page in pages} == {503}
        time.sleep(max(0, back_at - time.monotonic()))
        postgres.start()
        with promptly():
            leave_a_session_to_purge()
            # Once only: a task that met a dead connection would wait for its next turn.
            beat.send_task(queues.PURGE, queue="upkeep")
            eventually(lambda: socket.ask(type="move", v=0, move="sa").get("v") == 1)
            for web in running.webs:
                eventually(lambda url=web.url: visitor.http.get(f"{url}/healthz").is_success)
            running.crowd.plays_on(1)
        # Not timed: a worker gives way to everything else on the machine.
        eventually(is_purged)
    assert_nothing_lost_or_doubled(running.crowd, postgres.query)


def test_a_command_may_take_longer_than_any_page_may(running):
    with psycopg.connect(running.postgres.url) as gate:
        # Stands in for a large table: nobody else needs this one, and the backup reads it.
        gate.execute("LOCK auth_group")
        backup = running.start("backup", str(running.folder / "backup.jsonl"))
        waiting = "SELECT 1 FROM pg_locks WHERE now() - waitstart > %s"
        long = timedelta(seconds=timeouts.WEB.statement + 1.5)
        eventually(lambda: backup.poll() is not None or running.postgres.query(waiting, long))
    assert backup.wait() == 0, backup.log.read_text()
    assert running.run("rebuild_boards").returncode == 0
    assert_nothing_lost_or_doubled(running.crowd, running.postgres.query)
