"""This release, on data that a later one has migrated."""

import sqlite3
from contextlib import closing

import httpx
import pytest
from django.db.migrations.recorder import MigrationRecorder

from tests.support.environment import ROOT
from tests.support.services import free_port

LATER = "INSERT INTO django_migrations (app, name, applied) VALUES ('game', '9999_x', '2030-01-01')"


def test_every_command_refuses_in_one_line_and_writes_nothing(embedded):
    # With some of its own migrations still to run, as a careless check would go on to do.
    assert embedded.run("migrate", "contenttypes").returncode == 0
    path = embedded.folder / "data" / "calculation.sqlite3"
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(LATER)
    before = {each.name: each.read_bytes() for each in path.parent.iterdir()}
    embedded.environment["REDIS_URL"] = f"redis://127.0.0.1:{free_port()}"
    for command in (
        ["serve", "--no-prepare", "--port", "0"],
        ["prepare"],
        ["migrate"],
        ["worker"],
        ["beat"],
        ["restore", ROOT / "tests/releases/0.1.jsonl"],
    ):
        refused = embedded.start(*command)
        assert refused.wait(100) == 1
        [line] = refused.log.read_text().splitlines()
        assert line.startswith("The data is from a later release (game.9999_x)")
    assert {each.name: each.read_bytes() for each in path.parent.iterdir()} == before


def test_a_server_that_started_while_the_database_was_away_refuses_on_its_return(stack):
    assert stack.run("migrate", "contenttypes").returncode == 0
    stack.postgres.query(f"{LATER} RETURNING 1")
    stack.postgres.stop()
    server = stack.serve("--no-prepare")
    assert httpx.get(f"{server.url}/livez", trust_env=False, timeout=60).status_code == 200
    stack.postgres.start()
    assert server.wait(100) == 1
    assert "The data is from a later release" in server.log.read_text()


@pytest.mark.usefixtures("daily")
def test_a_running_server_stays_ready_through_a_rolling_upgrade(client, monkeypatch):
    monkeypatch.setattr("config.ops.health.FIRST_LEVELS", [])
    MigrationRecorder.Migration.objects.create(app="game", name="9999_x")
    assert client.get("/readyz").status_code == 200
    assert "A later release has migrated the data" in client.get("/healthz").json()["warnings"][0]
