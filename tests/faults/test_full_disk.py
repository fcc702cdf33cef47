"""The database on a small file system of its own, which is then filled."""

import contextlib
import subprocess
import tempfile

import pytest

from tests.faults.checks import assert_nothing_lost_or_doubled, promptly
from tests.faults.crowd import Crowd
from tests.support.clients import Visitor
from tests.support.processes import Installation, real_stack
from tests.support.waiting import eventually

pytestmark = pytest.mark.services


@pytest.fixture
def small_disk():
    with tempfile.TemporaryDirectory(prefix="calculation-disk-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", folder]
        if subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("A small file system cannot be mounted: this needs root on Linux")
        yield folder
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextlib.contextmanager
def filled(folder):
    with tempfile.TemporaryFile(dir=folder, buffering=0) as filler:

        def top_up():
            with contextlib.suppress(OSError):
                while True:
                    filler.write(bytes(1024 * 1024))

        top_up()
        yield top_up


def fill_and_free(installation, disk):
    url = installation.seed().serve().url
    visitor, crowd = Visitor(url).sign_up("ann"), Crowd([url])
    try:
        crowd.plays_on()
        assert visitor.http.get("/healthz").status_code == 200
        with filled(disk) as top_up:
            # Room that the database had already taken lasts for a while.
            def a_move_is_refused():
                top_up()
                return any("unavailable" in player.refusals for player in crowd.players)

            eventually(a_move_is_refused, 120)
            health = visitor.http.get("/healthz")
            assert (health.status_code, health.json()["code"]) == (503, "disk_full")
            guest = Visitor(url).post("/api/v1/games", json={"mode": "practice"})
            assert guest.status_code in (200, 503)
        with promptly():
            eventually(lambda: visitor.http.get("/healthz").is_success)
            crowd.plays_on(1)
        assert_nothing_lost_or_doubled(crowd, installation.database.query)
    finally:
        crowd.stop()


def test_under_sqlite(tmp_path, small_disk):
    installation = Installation(tmp_path)
    installation.environment["CALCULATION_DATA_DIR"] = small_disk
    try:
        fill_and_free(installation, small_disk)
    finally:
        installation.stop()


def test_under_postgresql(tmp_path, small_disk, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", small_disk)
    with real_stack(tmp_path) as stack:
        # A fresh log file, since PostgreSQL stops altogether if it has no room for the next one.
        stack.postgres.query("SELECT pg_switch_wal()")
        fill_and_free(stack, small_disk)
