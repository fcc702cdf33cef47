"""How long boards take to read on a throwaway PostgreSQL, at full size and at a tenth of it.

    python -m benchmarks.boards [--games 1000000] [--samples 100]

Exits with 1 if a board's top 50 with the viewer's rank takes over 50 ms at p95, or over 3 times
as long as at a tenth of the data.
"""

import argparse
import os
import sys
import tempfile
from importlib import import_module

import django


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1_000_000, help="a multiple of 100,000")
    parser.add_argument("--samples", type=int, default=100, help="requests for each figure")
    wanted = parser.parse_args()
    if wanted.games <= 0 or wanted.games % 100_000 or wanted.samples < 20:
        parser.error("choose a multiple of 100,000 games, and at least 20 samples")

    postgres = import_module("tests.support.services").Postgres().start()
    try:
        with tempfile.TemporaryDirectory() as folder:
            environment = import_module("tests.support.environment").for_subprocess(
                DATABASE_URL=postgres.url, CALCULATION_DATA_DIR=folder, ALLOWED_HOSTS="testserver"
            )
            os.environ.clear()
            os.environ.update(environment)
            django.setup()
            # Models can be imported only now that the settings have their database.
            timing = import_module("benchmarks.board_timing")
            return 0 if timing.compare(wanted.games, wanted.samples) else 1
    finally:
        postgres.remove()


if __name__ == "__main__":
    sys.exit(main())
