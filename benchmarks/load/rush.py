"""Midnight as players make it, in ever greater numbers until the site cannot keep up."""

import asyncio
import contextlib
import random
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import cycle

from websockets.exceptions import ConnectionClosed

from . import daily
from .players import Player, Refused
from .traffic import Tally

FIRST_RATE, GROWTH, STEP_SECONDS = 5, 1.15, 8
MOST_RATE = 60
MOST_PLAYERS = round(STEP_SECONDS * MOST_RATE * GROWTH / (GROWTH - 1))
MOVE_P99_MS, PAGE_P95_MS = 100, 1000
# Between two moves. It is short so that a game fits into a step.
THINKING_SECONDS = 0.05
MOVES_A_HINT = 25
BOARD_SECONDS = 2
# The others have the table's styles and scripts from an earlier visit.
SHARE_WITHOUT_FILES = 0.1
BOARD = "/daily/today/"


@dataclass
class Step:
    """What was answered while so many players a second arrived."""

    rate: float
    moves: Tally = field(default_factory=Tally)
    pages: Tally = field(default_factory=Tally)
    finished: int = 0
    errors: list[str] = field(default_factory=list)
    web_seconds: float = 0

    @property
    def holds(self) -> bool:
        if self.errors or not self.finished:
            return False
        return (
            self.moves.milliseconds(99) < MOVE_P99_MS and self.pages.milliseconds(95) < PAGE_P95_MS
        )

    def __str__(self) -> str:
        return (
            f"  {self.rate:.1f} arrive and {self.finished / STEP_SECONDS:.1f} finish a second: "
            f"moves' p99 {self.moves.milliseconds(99):.0f} ms, "
            f"pages' p95 {self.pages.milliseconds(95):.0f} ms {' '.join(self.errors[:1])}"
        )


class Rush:
    def __init__(self, players: list[Player], web_seconds: Callable[[], float]) -> None:
        self._waiting, self._web_seconds = zip(players, cycle(daily.lines())), web_seconds
        self._step = Step(0)

    async def best_step(self) -> Step:
        """The busiest that held. Two failures in a row end the rush, since one may be a hiccup."""
        steps: list[Step] = []
        async with asyncio.TaskGroup() as visits:
            rate: float = FIRST_RATE
            while rate < MOST_RATE and (len(steps) < 2 or steps[-1].holds or steps[-2].holds):
                steps.append(await self._let_in(rate, visits))
                print(steps[-1], flush=True)
                rate *= GROWTH
            self._step = Step(0)
        return max((step for step in steps if step.holds), key=lambda x: x.rate, default=Step(0))

    async def _let_in(self, rate: float, visits: asyncio.TaskGroup) -> Step:
        step = self._step = Step(rate)
        before = self._web_seconds()
        for _ in range(round(rate * STEP_SECONDS)):
            visits.create_task(self._arrive(random.uniform(0, STEP_SECONDS), *next(self._waiting)))
        await asyncio.sleep(STEP_SECONDS)
        step.web_seconds = self._web_seconds() - before
        return step

    async def _arrive(self, after: float, player: Player, line: daily.Line) -> None:
        await asyncio.sleep(after)
        try:
            await self._visit(player, line)
        except (Refused, OSError, ConnectionClosed) as error:
            self._step.errors.append(repr(error))

    async def _visit(self, player: Player, line: daily.Line) -> None:
        await self._load(player, "/")
        with self._timed("pages"):
            table = await player.press_start()
        html = await self._load(player, table)
        if random.random() < SHARE_WITHOUT_FILES:
            for path in set(re.findall(r'"(/static/[^"#]+\.(?:css|js|svg))', html)):
                await player.page(path)
        await player.sit_down()
        for message in line.messages:
            await asyncio.sleep(random.expovariate(1 / THINKING_SECONDS))
            if message["move"] != "resign" and random.random() < 1 / MOVES_A_HINT:
                await player.hint()
            with self._timed("moves"):
                await player.play(**message)
        await self._load(player, f"{table}result/")
        self._step.finished += 1
        await player.leave()
        await self._load(player, BOARD)
        best = (await player.watch(f"/ws/boards{BOARD}", BOARD_SECONDS))["entries"][0]
        await self._load(player, best["replay"])

    async def _load(self, player: Player, path: str) -> str:
        with self._timed("pages"):
            return await player.text_of(path)

    @contextlib.contextmanager
    def _timed(self, kind: str) -> Iterator[None]:
        """A wait counts in the step in which it ends."""
        began = time.perf_counter()
        yield
        getattr(self._step, kind).waits.append(time.perf_counter() - began)
