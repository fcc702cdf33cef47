"""How long the moderators' usage page takes, and the worker's count, on throwaway databases.

    python -m benchmarks.usage [--games 1000000] [--database postgresql] [--recent 0.9]

The baseline is the same page, counting the games itself. Exits with 1 if the page takes over
half a second, or the count takes longer than a worker may wait for one statement.
"""

import argparse
import os
import sys
import tempfile
from contextlib import ExitStack
from importlib import import_module

import django


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--database", choices=("postgresql", "sqlite"), default="postgresql")
    parser.add_argument("--recent", type=float, default=0.9, help="share in the days shown")
    wanted = parser.parse_args()
    if wanted.games < 20_000 or not 0 <= wanted.recent <= 1:
        parser.error("choose at least 20,000 games, and a share from 0 to 1")

    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        settings = {"CALCULATION_DATA_DIR": folder, "ALLOWED_HOSTS": "testserver"}
        if wanted.database == "postgresql":
            postgres = import_module("tests.support.services").Postgres().start()
            stack.callback(postgres.remove)
            settings["DATABASE_URL"] = postgres.url
        environment = import_module("tests.support.environment").for_subprocess(**settings)
        os.environ.clear()
        os.environ.update(environment)
        django.setup()
        # Models can be imported only now that the settings have their database.
        timing = import_module("benchmarks.usage_timing")
        return 0 if timing.measure(wanted.games, wanted.recent) else 1


if __name__ == "__main__":
    sys.exit(main())
