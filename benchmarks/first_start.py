"""From the end of the install to a playable daily and its first hint, with nothing compiled.

python -m benchmarks.first_start [--against COMMIT] [--runs 3]
"""

import argparse
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from benchmarks import trees
from tests.support.clients import Visitor
from tests.support.processes import Installation


def first_start(commit: str, folder: Path) -> trees.Figures:
    site = Installation(folder)
    trees.run_from(trees.unpack(commit, folder / "tree"), site)
    began = time.monotonic()
    try:
        visitor = Visitor(site.serve().url)
        visitor.http.get("/healthz").raise_for_status()
        figures = {"A playable daily, s": time.monotonic() - began}
        with closing(visitor.socket(visitor.start(mode="practice")["game"])) as table:
            table.receive()
            while table.ask(type="hint", v=0)["type"] != "hint":
                pass
        return figures | {"The first hint, s": time.monotonic() - began}
    finally:
        site.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the first start of HEAD and of a baseline.")
    parser.add_argument("--against", default=trees.RELEASE)
    parser.add_argument("--runs", type=int, default=3)
    options, runs = parser.parse_args(), defaultdict(list)
    for commit in [options.against, "HEAD"] * options.runs:
        with tempfile.TemporaryDirectory() as folder:
            runs[commit].append(first_start(commit, Path(folder)))
    trees.print_table(runs)


if __name__ == "__main__":
    main()
