"""Patterns of load. Each ends by itself."""

import asyncio
import math
import random
import statistics
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from .players import Player, Refused

Action = Callable[[Player], Awaitable[float | None]]


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    # Arrivals that found every player still waiting for an answer.
    unsent: int = 0
    seconds: float = 0

    async def record(self, action: Action, player: Player) -> None:
        began = time.perf_counter()
        try:
            waited = await action(player)
        except (Refused, OSError) as error:
            self.errors.append(repr(error))
        else:
            self.waits.append(time.perf_counter() - began if waited is None else waited)

    def milliseconds(self, percentile: int) -> float:
        if len(self.waits) < 2:
            return math.nan
        return 1000 * statistics.quantiles(self.waits, n=100)[percentile - 1]


async def at_rate(players: Sequence[Player], action: Action, rate: float, count: int) -> Tally:
    """Random arrivals that do not wait for answers, each by the player idle the longest."""
    tally, idle = Tally(), deque(players)

    async def act(player: Player) -> None:
        await tally.record(action, player)
        idle.append(player)

    began = due = time.perf_counter()
    async with asyncio.TaskGroup() as tasks:
        for _ in range(count):
            due += random.expovariate(rate)
            await asyncio.sleep(due - time.perf_counter())
            if idle:
                tasks.create_task(act(idle.popleft()))
            else:
                tally.unsent += 1
    tally.seconds = time.perf_counter() - began
    return tally


async def flat_out(turns: Sequence[Player], action: Action, at_once: int) -> Tally:
    """One action for each entry of `turns`, as fast as they are answered."""
    tally, queue = Tally(), iter(turns)
    busy = {player: asyncio.Lock() for player in turns}

    async def work() -> None:
        for player in queue:
            async with busy[player]:
                await tally.record(action, player)

    began = time.perf_counter()
    await asyncio.gather(*(work() for _ in range(at_once)))
    tally.seconds = time.perf_counter() - began
    return tally


def loading(path: str) -> Action:
    async def load(player: Player) -> None:
        await player.page(path.format(**player.state))

    return load


async def reloading(readers: list[Player], path: str, until: Awaitable[object]) -> Tally:
    pages, began, over = Tally(), time.perf_counter(), asyncio.ensure_future(until)

    async def read(player: Player) -> None:
        while not over.done():
            await pages.record(loading(path), player)

    await asyncio.gather(*map(read, readers))
    pages.seconds = time.perf_counter() - began
    if pages.errors:
        raise Refused(pages.errors[0])
    return pages
