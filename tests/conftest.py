import gc
import os
import threading

import pytest
from django.core.cache import cache
from django.db.backends.postgresql.operations import DatabaseOperations
from django.db.models.signals import post_migrate
from django.utils import translation

from config.server.sweeper import sweep_until
from config.server.uvicorn_config import server_config
from game.service import queues
from tests.support import pseudo
from tests.support.clients import Socket, session_of
from tests.support.factories import deal_from_the_start, make_daily, make_user
from tests.support.processes import Installation, real_stack
from tests.support.threads import address_of, serving_in_a_thread

# Nothing uses Django's permissions, and making them anew doubles the cost of emptying the database.
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
# PostgreSQL's TRUNCATE makes new files for every table, however few rows it has.
DatabaseOperations.sql_flush = lambda self, style, tables, **options: [
    f"DELETE FROM {self.quote_name(table)}" for table in tables
]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


def pytest_xdist_auto_num_workers(config):
    """Every core for the whole suite. For named files, workers cost more than they save."""
    return 0 if config.args_source is pytest.Config.ArgsSource.ARGS else min(4, os.cpu_count())


def pytest_collection_finish():
    # Or every collection would walk all that Django, numba and the tests have imported.
    gc.freeze()
    gc.set_threshold(20_000)


def mark_by_fixtures(item):
    fixtures = set(getattr(item, "fixturenames", ()))
    if fixtures & {"db", "transactional_db"} or item.get_closest_marker("django_db"):
        item.add_marker("database")
    if fixtures & {"chromium", "engine"}:
        item.add_marker("browser")
    if fixtures & {"stack", "serving"}:
        item.add_marker("services")
    markers = {marker.name for marker in item.iter_markers()}
    starts_programs = markers & {"browser", "services"} or "embedded" in fixtures
    if starts_programs and "quick" not in markers:
        item.add_marker("slow")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Slow tests run with --all, or when they are chosen by their file, by -k or by -m."""
    for item in items:
        mark_by_fixtures(item)
    if any(map(config.getoption, ("--all", "-k", "-m"))):
        return

    def is_wanted(item):
        return item.session.isinitpath(item.path) or not item.get_closest_marker("slow")

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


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
    translation.deactivate()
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
def pseudo_language():
    """The code of a right-to-left language with no Latin letters, which the site then offers."""
    with pseudo.offered() as code:
        yield code


@pytest.fixture
def requested_tasks(monkeypatch):
    """The tasks asked for, as (name, *arguments), in place of a broker."""
    requests = []
    monkeypatch.setattr(queues, "request", lambda *request: requests.append(request))
    return requests


@pytest.fixture(scope="session")
def running_server():
    with serving_in_a_thread(server_config()) as server:
        yield server


@pytest.fixture
def site(transactional_db, running_server):
    """The address of the real ASGI server, running in a thread on the test database."""
    return address_of(running_server)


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
