"""The embedded mode, as real processes."""

import os
import resource
import shutil
import signal
import socket
import stat
import subprocess
import tomllib
from contextlib import ExitStack, closing, contextmanager

import psutil
import pytest

from tests.support.advisors import has_ended, has_loaded_numba, helpers_of
from tests.support.clients import Visitor
from tests.support.environment import ROOT
from tests.support.processes import START_LIMIT
from tests.support.waiting import eventually

FEW_FILES = 200


def count(installation, table):
    return installation.database.query(f"SELECT count(*) FROM {table}")[0][0]


@contextmanager
def few_open_files():
    """As a default shell has, for the processes started meanwhile."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (FEW_FILES, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def test_a_fresh_start_serves_mints_survives_kill_9_and_stops_cleanly(embedded):
    embedded.environment["CALCULATION_DAILIES_AHEAD"] = "2"
    with few_open_files():
        server = embedded.serve()
    [refusal] = embedded.run("serve", "--port", "0").stderr.decode().splitlines()
    assert f"Process {server.pid} is already serving the data in {embedded.folder}" in refusal
    visitor = Visitor(server.url).sign_up("ann")
    with ExitStack() as crowd:
        for _ in range(FEW_FILES):
            crowd.enter_context(socket.create_connection(("127.0.0.1", visitor.http.base_url.port)))
        Visitor(server.url)
    assert visitor.http.get("/healthz").status_code == 200
    assert "Traceback" not in visitor.http.get("/nothing").text
    stylesheet = visitor.http.get("/").text.split('rel="stylesheet" href="')[1].split('"')[0]
    headers = visitor.http.get(stylesheet).headers
    assert (headers["Content-Encoding"], "immutable" in headers["Cache-Control"]) == ("br", True)
    assert stat.S_IMODE((embedded.folder / "data" / "secret_key").stat().st_mode) == 0o600

    game = visitor.start(mode="daily")["game"]
    table = visitor.socket(game)
    acknowledged = table.play(table.receive(), ["sa", "sb", "sa"])
    server.kill()
    table.close()

    server = embedded.serve()
    table = visitor.socket(game, server.url)
    assert table.receive()["view"] == acknowledged["view"]
    eventually(lambda: count(embedded, "game_daily") == 3, 300)
    server.send_signal(signal.SIGINT)
    assert server.wait() == 0
    table.close()
    assert server.log.read_text() == f"Calculation is at {server.url}/ (Ctrl-C stops it)\n"


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_children_do_the_thinking_are_replaced_and_end_with_the_server(embedded, ending):
    embedded.seed()
    embedded.environment |= {"CALCULATION_HINT_THREADS": "2", "CALCULATION_DAILIES_AHEAD": "4"}
    server = embedded.serve()
    visitor = Visitor(server.url).sign_up("ann")
    killed = eventually(lambda: helpers_of(server, "worker")) + helpers_of(server, "advisor")
    assert [each.nice() > os.nice(0) for each in killed] == [True] * 3
    for each in killed:
        each.kill()

    game = visitor.start(mode="practice")["game"]
    with closing(visitor.socket(game)) as table:
        state = table.play(table.receive(), ["sa"] * 12)
        eventually(lambda: table.ask(type="hint", v=12)["type"] == "hint", START_LIMIT)
        assert "locked" in table.ask(type="check", v=12)
        table.play(state, ["resign"])
    assert visitor.http.get(f"/games/{game}/result/").status_code == 200
    eventually(lambda: count(embedded, "game_daily") == 5, START_LIMIT)

    assert not has_loaded_numba(server)
    assert not any("PIL" in each.path for each in psutil.Process(server.pid).memory_maps())
    children = helpers_of(server, "advisor") + helpers_of(server, "worker")
    assert any(map(has_loaded_numba, children))
    server.send_signal(ending)
    eventually(lambda: all(map(has_ended, children)))


@pytest.mark.quick
def test_a_taken_port_gets_one_line(embedded):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        finished = embedded.run("serve", "--port", str(port))
    assert finished.returncode == 1
    [line] = finished.stderr.decode().splitlines()
    assert line.endswith(f"Port {port} is taken. Choose another with --port.")


def test_a_command_on_an_unprepared_database_gets_one_line(embedded):
    [line] = embedded.run("moderator", "ann").stderr.decode().splitlines()
    assert "run `prepare`" in line


@pytest.mark.parametrize("arguments", [["--version"], ["serve", "--version"]])
def test_the_version_is_the_products(embedded, arguments):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert embedded.run(*arguments).stdout.decode() == f"{version}\n"


def test_an_old_python_gets_one_line(tmp_path):
    shutil.copy(ROOT / "run", tmp_path)
    old = tmp_path / "python"
    old.write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.2\n')
    old.chmod(0o755)
    environment = os.environ | {"PYTHON": str(old)}
    finished = subprocess.run([tmp_path / "run"], env=environment, capture_output=True, text=True)
    assert finished.returncode == 1
    [line] = finished.stderr.splitlines()
    assert "needs Python 3.11 or newer, but found Python 3.9.2" in line


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DATABASE_URL": "mysql://localhost/x"}, "DATABASE_URL must begin"),
        ({"DATABASE_URL": "postgres://me:a/b@localhost/x"}, "write / as %2F"),
        ({"CALCULATION_COOKIE_PREFIX": "a b"}, "only letters"),
        ({"REDIS_URL": "localhost"}, "REDIS_URL must begin"),
        ({"CALCULATION_PRODUCTION": "1"}, "needs SECRET_KEY and ALLOWED_HOSTS"),
        ({"CALCULATION_PRODUCTION": "1", "SECRET_KEY": "x", "ALLOWED_HOSTS": "x"}, "at least 32"),
        ({"CALCULATION_PRODUCTION": "ture"}, "must be one of"),
        ({"CALCULATION_HINT_THREADS": "0"}, "from 1 up"),
        ({"CALCULATION_TRUSTED_PROXIES": "127.0.0/8"}, "CALCULATION_TRUSTED_PROXIES: "),
        ({"CALCULATION_DATA_DIR": os.devnull + "/data"}, "Set CALCULATION_DATA_DIR"),
    ],
)
def test_a_bad_setting_gets_one_line(embedded, settings, cause):
    embedded.environment |= settings
    finished = embedded.run("serve", "--port", "0")
    [line] = finished.stderr.decode().splitlines()
    assert (finished.returncode, cause in line) == (1, True)
