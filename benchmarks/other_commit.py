"""Another commit of this project, unpacked beside it to be measured in the same run."""

import statistics
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tests.support.environment import ROOT

RELEASE = "0953ae2"

Figures = dict[str, float]


def unpack(commit: str, folder: Path) -> Path:
    folder.mkdir(parents=True)
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def run_from(tree: Path, site: Any) -> None:
    """Have an installation run that tree's code."""
    site.program = [sys.executable, tree / "manage.py"]
    site.environment["PYTHONPATH"] = str(tree)


def print_table(runs: Mapping[str, Sequence[Figures]]) -> None:
    """A column for each contender, of medians and their ranges."""
    print(f"\n| | {' | '.join(runs)} |\n|---|{'--:|' * len(runs)}")
    for name in {name: None for each in runs.values() for run in each for name in run}:
        cells = (_spread([run[name] for run in each if name in run]) for each in runs.values())
        print(f"| {name} | {' | '.join(cells)} |")


def _spread(values: Sequence[float]) -> str:
    if not values:
        return ""
    middle, low, high = (_short(pick(values)) for pick in (statistics.median, min, max))
    return middle if low == high else f"{middle} ({low} to {high})"


def _short(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"
