import argparse
import asyncio
import contextlib
import gc
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import uvloop

from tests.support.processes import Installation, real_stack
from tests.support.services import free_port

from .meters import Meter
from .players import Player
from .scenario import Scenario

WEB_PROCESSES = 2


async def measure(options: argparse.Namespace, site: Any, services: Meter) -> None:
    site.run("prepare").check_returncode()
    sessions = subprocess.check_output(
        [sys.executable, "-m", "benchmarks.load.sessions", str(options.players)],
        env=site.environment,
        text=True,
    ).split()
    webs = [site.serve("--no-prepare") for _ in range(1 if options.embedded else WEB_PROCESSES)]
    echo_port = free_port()
    echo = subprocess.Popen([sys.executable, "-m", "benchmarks.load.echo", str(echo_port)])
    site.processes.append(echo)
    web = Meter(process.pid for process in webs)
    await until_idle(web)

    def start_minting() -> None:
        if not options.embedded:
            site.environment["CALCULATION_LEVEL_DEALS_AHEAD"] = "1000"
            site.start("worker")

    players = [Player(webs[n % len(webs)].url, key) for n, key in enumerate(sessions)]
    scenario = Scenario(players, web, services, options.rate, options.seconds)
    await scenario.midnight_rush()
    await scenario.connect()
    await scenario.saturate()
    move = await scenario.steady("Moves")
    baseline = await scenario.baseline(f"http://127.0.0.1:{echo_port}", Meter([echo.pid]))
    print(f"A committed move costs {move / baseline:.1f} echoes of web CPU")
    await scenario.leave()
    await scenario.come_and_go(options.cycles)
    await scenario.reconnect()
    await scenario.steady_beside_other_work(start_minting)
    await scenario.leave()


async def until_idle(meter: Meter) -> None:
    """Wait out the start: loading the advisor and, when embedded, minting."""
    before = -1.0
    while meter.cpu_seconds() - before > 0.1:
        before = meter.cpu_seconds()
        await asyncio.sleep(2)


def main() -> None:
    parser = argparse.ArgumentParser(description="Load a throwaway installation on loopback.")
    parser.add_argument("--embedded", action="store_true", help="one process on SQLite")
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--rate", type=int, default=500, help="moves a second, in all")
    parser.add_argument("--seconds", type=int, default=30, help="of each steady stretch")
    parser.add_argument("--cycles", type=int, default=10_000)
    options = parser.parse_args()
    if options.players < 200 or min(options.rate, options.seconds, options.cycles) < 5:
        parser.error("use at least 200 players, and at least 5 for every other number")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    # A pause of the generator's own would be counted against the server.
    gc.disable()

    with contextlib.ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        site: Any
        if options.embedded:
            site, pids = Installation(folder), []
            cleanup.callback(site.stop)
        else:
            site = cleanup.enter_context(real_stack(folder, durable=True))
            pids = [site.postgres.process.pid, site.redis.process.pid]
        uvloop.run(measure(options, site, Meter(pids)))


if __name__ == "__main__":
    main()
