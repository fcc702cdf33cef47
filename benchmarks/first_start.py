"""From the end of the install to a playable daily and its first hint, with nothing compiled.

python -m benchmarks.first_start [--against COMMIT] [--runs 3]
"""

import argparse
import asyncio
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import httpx

from benchmarks import other_commit
from benchmarks.guests import start_as_guest
from benchmarks.load.players import Player
from tests.support.processes import Installation


async def take_a_hint(player: Player) -> None:
    await player.sit_down()
    await player.ask(type="hint", v=0)
    await player.leave()


def first_start(commit: str, folder: Path) -> other_commit.Figures:
    site = Installation(folder)
    other_commit.run_from(other_commit.unpack(commit, folder / "tree"), site)
    began = time.monotonic()
    try:
        url = site.serve().url
        httpx.get(f"{url}/healthz", trust_env=False, timeout=60).raise_for_status()
        figures = {"A playable daily, s": time.monotonic() - began}
        game, session = start_as_guest(url)
        asyncio.run(take_a_hint(Player(url, session, game)))
        return figures | {"The first hint, s": time.monotonic() - began}
    finally:
        site.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the first start of HEAD and of a baseline.")
    parser.add_argument("--against", default=other_commit.RELEASE)
    parser.add_argument("--runs", type=int, default=3)
    options, runs = parser.parse_args(), defaultdict(list)
    for commit in [options.against, "HEAD"] * options.runs:
        with tempfile.TemporaryDirectory() as folder:
            runs[commit].append(first_start(commit, Path(folder)))
    other_commit.print_table(runs)


if __name__ == "__main__":
    main()
