"""The product as real processes."""

import contextlib
import re
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

from .environment import ROOT, for_subprocess
from .services import Postgres, Redis, SQLite
from .waiting import eventually

# A first start may have to compile the solver on a busy machine.
START_LIMIT = 400
DAILIES_AHEAD, DEALS_AHEAD = 3, 1
SMALL_STOCKS = {
    "CALCULATION_LEVEL_DEALS_AHEAD": str(DEALS_AHEAD),
    "CALCULATION_DAILIES_AHEAD": str(DAILIES_AHEAD),
    "CALCULATION_PUZZLES_AHEAD": "0",
}
_dumps = {}


class Installation:
    """Commands that share one data folder and one set of settings."""

    def __init__(self, folder, **settings):
        self.folder = folder
        self.environment = for_subprocess(
            CALCULATION_DATA_DIR=str(folder / "data"), **SMALL_STOCKS | settings
        )
        self.program = [sys.executable, ROOT / "manage.py"]
        self.processes = []
        self.postgres = None

    @property
    def database(self):
        data = Path(self.environment["CALCULATION_DATA_DIR"])
        return self.postgres or SQLite(data / "calculation.sqlite3")

    def seed(self):
        """In place of migrating and minting. Only the first call of a day does the work."""
        key = type(self.database), datetime.now(UTC).date()
        if key in _dumps:
            self.database.load(_dumps[key])
        else:
            self.shell("from tests.support.full_pools import *; migrate_and_seed()")
            _dumps[key] = self.database.dump()
        return self

    def run(self, *arguments, stdin=b""):
        command = [*self.program, *arguments]
        return subprocess.run(command, env=self.environment, input=stdin, capture_output=True)

    def output_of(self, *arguments, stdin=b""):
        """Of a command that must succeed."""
        finished = self.run(*arguments, stdin=stdin)
        assert finished.returncode == 0, finished.stderr.decode()
        return finished.stdout

    def shell(self, code):
        return self.output_of("shell", "-v", "0", "-c", code).decode().strip()

    def start(self, *arguments):
        """The process, with `log` naming the file that holds its output."""
        log = self.folder / f"{len(self.processes)}-{arguments[0]}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [*self.program, *arguments],
                env=self.environment,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        process.log = log
        self.processes.append(process)
        return process

    def serve(self, *arguments, port=0):
        """The server's process, with `url` the address that it printed."""
        process = self.start("serve", "--port", str(port), *arguments)

        def printed_address():
            assert process.poll() is None, process.log.read_text()
            return re.search(r"(http://\S+)/ ", process.log.read_text())

        process.url = eventually(printed_address, START_LIMIT)[1]
        return process

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()


@contextlib.contextmanager
def real_stack(folder, durable=False, **settings):
    """An installation with its own `postgres` and `redis`."""
    with contextlib.ExitStack() as cleanup:
        postgres = Postgres()
        cleanup.callback(postgres.remove)
        redis = Redis()
        cleanup.callback(redis.remove)
        stack = Installation(folder, DATABASE_URL=postgres.url, REDIS_URL=redis.url, **settings)
        stack.postgres, stack.redis = postgres.start(durable), redis.start()
        cleanup.callback(stack.stop)
        yield stack
