"""The real settings on throwaway data. TEST_DATABASE=postgresql starts a server of its own."""

import atexit
import os
import shutil
import tempfile

from tests.support.environment import without_settings
from tests.support.services import Postgres

_kept = without_settings()
os.environ.clear()
os.environ.update(_kept, CALCULATION_DATA_DIR=tempfile.mkdtemp(prefix="calculation-test-"))
atexit.register(shutil.rmtree, os.environ["CALCULATION_DATA_DIR"], ignore_errors=True)

if os.environ.get("TEST_DATABASE") == "postgresql":
    _postgres = Postgres().start()
    atexit.register(_postgres.remove)
    os.environ["DATABASE_URL"] = _postgres.url

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# The test server's sweeper would write into whichever test is running.
SWEEP_SECONDS = 24 * 3600
# Tests look at a board straight after changing it. Those of its cache turn it on again.
CACHES = CACHES | {"recent": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}  # noqa: F405
# Tests run side by side, and would starve each other's advisors.
ADVISOR_NICENESS, ADVISOR_WAIT_SECONDS = 0, 300
# The test server shares its connections with tests, which keep a transaction open throughout.
WEB_TIMEOUTS = DATABASE_TIMEOUTS  # noqa: F405
if not DATABASE_URL:  # noqa: F405
    # Tests that kill a process start their own, with the real settings.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # noqa: F405
