"""A throwaway installation of one tree, with its players and its meters."""

import contextlib
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from benchmarks import other_commit
from tests.support.processes import Installation, real_stack
from tests.support.services import free_port

from . import daily
from .meters import Meter
from .players import Player

WEB_PROCESSES = 2
HERE = Path(__file__).parent


class Site:
    def __init__(self, stack: Any, tree: Path, without: str) -> None:
        self.stack = stack
        self.embedded = stack.postgres is None
        other_commit.run_from(tree, stack)
        stack.run("prepare").check_returncode()
        self._seed("daily", json.dumps(daily.fields()))
        if without:
            stack.program = [sys.executable, "-m", "benchmarks.load.defaults", without]
        self.webs = [
            stack.serve("--no-prepare") for _ in range(1 if self.embedded else WEB_PROCESSES)
        ]
        other_commit.run_from(tree, stack)
        self.web = Meter(process.pid for process in self.webs)
        services = [] if self.embedded else [stack.postgres.process, stack.redis.process]
        self.services = Meter((process.pid for process in services), with_children=True)

    @classmethod
    @contextlib.contextmanager
    def started(cls, tree: Path, embedded: bool, without: str = "") -> Iterator[Self]:
        with contextlib.ExitStack() as cleanup:
            folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
            stack: Any
            if embedded:
                stack = Installation(folder)
                cleanup.callback(stack.stop)
            else:
                stack = cleanup.enter_context(real_stack(folder, durable=True))
            site = cls(stack, tree, without)
            site.product.wait_until_idle()
            yield site

    @property
    def product(self) -> Meter:
        """Every process of ours that is running."""
        running = (process.pid for process in self.stack.processes if process.poll() is None)
        return Meter(running, with_children=True)

    def sign_up(self, count: int, in_mid_game: bool = False) -> list[Player]:
        lines = self._seed("mid-game" if in_mid_game else "players", str(count)).splitlines()
        urls = [web.url for web in self.webs]
        return [Player(urls[n % len(urls)], *line.split()) for n, line in enumerate(lines)]

    def _seed(self, *arguments: str) -> str:
        command = [sys.executable, "-P", str(HERE / "seeding.py"), *arguments]
        return subprocess.check_output(command, env=self.stack.environment, text=True)

    @contextlib.contextmanager
    def echo(self) -> Iterator[tuple[str, Meter]]:
        port = free_port()
        with subprocess.Popen([sys.executable, "-P", str(HERE / "echo.py"), str(port)]) as process:
            try:
                yield f"http://127.0.0.1:{port}", Meter([process.pid])
            finally:
                process.kill()

    @contextlib.contextmanager
    def minting(self) -> Iterator[Meter]:
        """A worker with no end of deals to mint. The embedded one only reviews."""
        if self.embedded:
            yield Meter([])
            return
        self.stack.environment["CALCULATION_LEVEL_DEALS_AHEAD"] = "1000"
        self.stack.program, before = [sys.executable, "-P", HERE / "worker.py"], self.deals()
        worker = self.stack.start("worker")
        while self.deals() == before and worker.poll() is None:
            time.sleep(0.2)
        try:
            yield Meter([worker.pid])
        finally:
            worker.kill()
            worker.wait()

    def deals(self) -> int:
        return self._count("SELECT count(*) FROM game_deal")

    def reviews(self) -> int:
        return self._count("SELECT count(findings) FROM game_review")

    def moves(self) -> int:
        return self._count("SELECT sum(v) FROM game_game")

    def _count(self, sql: str) -> int:
        if not self.embedded:
            return int(self.stack.postgres.query(sql)[0][0] or 0)
        path = self.stack.folder / "data" / "calculation.sqlite3"
        with contextlib.closing(sqlite3.connect(path)) as database:
            return int(database.execute(sql).fetchone()[0] or 0)
