import argparse
import gc
import resource
import tempfile
from collections import defaultdict
from pathlib import Path

import uvloop

from benchmarks import other_commit
from tests.support.environment import ROOT

from .defaults import PIECES
from .scenario import PARTS, Scenario
from .site import Site


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Load a throwaway installation on loopback.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--embedded", action="store_true", help="one web process on SQLite")
    parser.add_argument(
        "--against", default=other_commit.RELEASE, help="the baseline's commit, or ''"
    )
    parser.add_argument("--without", nargs="+", choices=PIECES, default=[], help="more contenders")
    parser.add_argument("--runs", type=int, default=3, help="of each contender, turn about")
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--crowd", type=int, default=10_000, help="players in that part")
    parser.add_argument("--rate", type=int, help="moves a second; default: half of saturation")
    parser.add_argument("--seconds", type=int, default=30, help="of each steady stretch")
    parser.add_argument("--cycles", type=int, default=10_000)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {min(unknown)}")
    if options.players < 400 or min(options.rate or 5, options.seconds, options.cycles) < 5:
        parser.error("use at least 400 players, and at least 5 for the rate, seconds and cycles")
    return options


def main() -> None:
    options = read_options()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    # A pause of the generator's own would be counted against the server.
    gc.disable()

    runs = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        contenders = {"Now": (ROOT, "")} | {f"Without {x}": (ROOT, x) for x in options.without}
        if options.against:
            baseline = other_commit.unpack(options.against, Path(scratch, "baseline"))
            contenders = {options.against: (baseline, "")} | contenders
        for _ in range(options.runs):
            for name, (tree, without) in contenders.items():
                print(f"\n## {name}", flush=True)
                with Site.started(tree, options.embedded, without) as site:
                    scenario = Scenario(site, options)
                    runs[name].append(uvloop.run(scenario.run(options.parts or list(PARTS))))
                gc.collect()
    other_commit.print_table(runs)


if __name__ == "__main__":
    main()
