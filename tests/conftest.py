import gc
import os
import shutil
import socket
import threading

import pytest
import uvicorn
from django.core.cache import cache
from django.db.models.signals import post_migrate
from playwright.sync_api import expect, sync_playwright

from config.server.sweeper import sweep_until
from config.server.uvicorn_config import server_config
from game.service import queues
from tests.support.clients import Socket, session_of
from tests.support.factories import deal_from_the_start, make_daily, make_user
from tests.support.pages import DESKTOP
from tests.support.processes import Installation, real_stack
from tests.support.waiting import eventually

# Nothing uses Django's permissions, and making them anew doubles the cost of emptying the database.
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


def pytest_xdist_auto_num_workers(config):
    """Every core for the whole suite. For named files, workers cost more than they save."""
    return 0 if config.args_source is pytest.Config.ArgsSource.ARGS else min(4, os.cpu_count())


def pytest_collection_finish():
    # Or every collection would walk all that Django, numba and the tests have imported.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    asked_for_slow = config.getoption("--no-skips") or "slow" in config.getoption("-m")
    # First, or one core would wait for the other to finish them.
    items.sort(key=lambda item: not item.get_closest_marker("slow"))
    for item in items:
        if item.get_closest_marker("slow") and not asked_for_slow:
            item.add_marker(pytest.mark.skip("slow: run it with -m slow"))
        fixtures = set(getattr(item, "fixturenames", ()))
        if fixtures & {"db", "transactional_db"} or item.get_closest_marker("django_db"):
            item.add_marker("database")
        if "chromium" in fixtures:
            item.add_marker("browser")
        if fixtures & {"stack", "serving"}:
            item.add_marker("services")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    # No package can give a container the right to mount.
    mounts = "small_disk" in getattr(item, "fixturenames", ())
    if report.skipped and item.config.getoption("--no-skips") and not mounts:
        report.outcome = "failed"
        report.longrepr = f"Skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _fresh_start():
    cache.clear()
    deal_from_the_start()


@pytest.fixture
def ann(db):
    return make_user("ann")


@pytest.fixture
def bob(db):
    return make_user("bob")


@pytest.fixture
def daily(db):
    return make_daily()


@pytest.fixture
def requested_tasks(monkeypatch):
    """The tasks asked for, as (name, *arguments), in place of a broker."""
    requests = []
    monkeypatch.setattr(queues, "request", lambda *request: requests.append(request))
    return requests


@pytest.fixture(scope="session")
def _server_thread():
    server = uvicorn.Server(server_config())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        eventually(lambda: server.started)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def site(transactional_db, _server_thread):
    """The address of the real ASGI server, running in a thread on the test database."""
    return _server_thread


@pytest.fixture
def sweeper(transactional_db, settings):
    """A web process's writer of expiries, which the test server does not run."""
    settings.SWEEP_SECONDS, stopped = 0.2, threading.Event()
    thread = threading.Thread(target=sweep_until, args=[stopped])
    thread.start()
    yield
    stopped.set()
    thread.join()


@pytest.fixture
def open_socket(site):
    """`open_socket(path, user)`, or with `session=` for a guest's."""
    opened = []

    def open_one(path, user=None, session="", **options):
        opened.append(Socket(site, path, session_of(user) if user else session, **options))
        return opened[-1]

    yield open_one
    for each in opened:
        each.close()


@pytest.fixture(scope="module")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("Chromium is not installed: install the package chromium")
    # Playwright keeps an event loop running in the test's thread, which Django would object to.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        expect.set_options(timeout=30_000)
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def new_page(chromium):
    """`new_page(url, **context options)`. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def note(message):
        # Chromium also logs every refused request, which some tests are about.
        refused = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and (not refused or "/static/" in message.location["url"]):
            faults.append(message.text)

    def open_one(url, **options):
        contexts.append(chromium.new_context(base_url=url, **DESKTOP | options))
        contexts[-1].on("weberror", lambda fault: faults.append(fault.error.stack))
        contexts[-1].on("console", note)
        return contexts[-1].new_page()

    yield open_one
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(site, new_page):
    """`visit(path, user, **context options)`: a page of `site` in a browser of its own."""

    def open_one(path, user=None, **options):
        page = new_page(site, **options)
        if user:
            cookie = {"name": "sessionid", "value": session_of(user), "url": site}
            page.context.add_cookies([cookie])
        if path:
            page.goto(path)
        return page

    return open_one


@pytest.fixture
def embedded(tmp_path):
    """A fresh installation with nothing but a data folder."""
    installation = Installation(tmp_path)
    yield installation
    installation.stop()


@pytest.fixture
def stack(tmp_path):
    with real_stack(tmp_path) as installation:
        yield installation
