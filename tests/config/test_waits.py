import asyncio
import itertools
import socket
import threading
import time
from types import SimpleNamespace

import httpx
import psycopg
import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError

from config.server import page_threads
from game.service import threads
from game.service.refusals import TryAgain
from tests.support.clients import signed_in


def second_in_line(meanwhile):
    """What becomes of work that waits behind other work."""

    async def main(pool):
        release = threading.Event()
        pool.submit(release.wait)
        waiting = asyncio.ensure_future(pool.run(lambda: "done"))
        await asyncio.sleep(0.01)
        meanwhile()
        release.set()
        return await waiting

    with threads.DatabaseThreads(1) as pool:
        return asyncio.run(main(pool))


def note(cause):
    fault = OperationalError()
    fault.__cause__ = cause
    threads.DatabaseThreads.note_fault(fault)


def test_work_in_line_is_refused_when_the_database_is_silent_but_not_when_a_row_is_locked():
    with pytest.raises(TryAgain, match="does not answer"):
        second_in_line(lambda: note(psycopg.errors.ConnectionTimeout()))
    assert second_in_line(lambda: note(psycopg.errors.LockNotAvailable())) == "done"


def test_work_that_waited_too_long_is_refused(monkeypatch):
    with pytest.raises(TryAgain, match="too busy"):
        second_in_line(lambda: monkeypatch.setattr(threads, "LONGEST_WAIT_SECONDS", 0))


def test_a_body_that_never_arrives_is_not_waited_for(site, monkeypatch):
    monkeypatch.setattr(page_threads, "BODY_SECONDS", 0)
    with socket.create_connection(("127.0.0.1", httpx.URL(site).port), timeout=60) as slow:
        slow.sendall(
            b"POST /api/v1/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
        )
        assert slow.recv(12) == b"HTTP/1.1 408"


def test_a_session_that_cannot_be_saved_is_the_databases_fault(ann, settings, monkeypatch):
    def disk_full(*args, **kwargs):
        raise OperationalError("database or disk is full")

    client = signed_in(ann)
    client.raise_request_exception = False
    settings.SESSION_SAVE_EVERY_REQUEST = True
    monkeypatch.setattr(SessionStore.get_model_class(), "save", disk_full)
    # Closing would end the transaction that this test runs in.
    monkeypatch.setattr("django.db.connection.close", lambda: None)
    response = client.get("/accounts/")
    assert (response.status_code, response["Retry-After"]) == (503, "5")


@pytest.mark.parametrize("is_computing", [True, False])
def test_a_page_begins_beside_one_that_waits_but_not_beside_one_that_computes(
    monkeypatch, is_computing
):
    # Each glance reads the process's clock twice.
    ticks, glanced = itertools.count(), threading.Event()

    def process_time():
        if (tick := next(ticks)) == 10:
            glanced.set()
        return tick * is_computing

    clocks = SimpleNamespace(monotonic=time.monotonic, process_time=process_time)
    monkeypatch.setattr(threads, "time", clocks)
    monkeypatch.setattr(threads, "MOST_GLANCES", 10_000)
    order = []

    def first():
        glanced.wait(60)
        order.append("first")

    def second():
        order.append("second")
        glanced.set()

    async def main():
        with threads.PageThreads(at_work=2, aside=0) as pool:
            await asyncio.gather(pool.run(first), pool.run(second))

    asyncio.run(main())
    assert order == (["first", "second"] if is_computing else ["second", "first"])
