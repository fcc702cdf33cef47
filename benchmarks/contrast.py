"""Whether the reasons for costly moves are their causes: follow each one, and compare.

python -m benchmarks.contrast [--moves 1000] [--seed N]

It fails if a reason is false, or if fewer than 98% of the moves get a cause.
"""

import argparse
import sys
import time
from collections import Counter
from itertools import islice
from typing import NamedTuple

from game import advisor
from game.advisor import contrast
from game.advisor.explaining.flaws import Cause

from .contrast_cases import Case, costly_moves
from .contrast_judge import chances_at, faults
from .reviews import report

LEAST_EXPLAINED = 0.98


class Finding(NamedTuple):
    case: Case
    cause: Cause | None
    faults: list[str]
    milliseconds: float


def examine(case: Case) -> Finding:
    chances, began = chances_at(case.position), time.process_time()
    cause = contrast(case.position.view(), case.move, chances, case.marks).cause
    taken = 1000 * (time.process_time() - began)
    return Finding(case, cause, faults(case, cause) if cause else [], taken)


def show(label: str, findings: list[Finding]) -> float:
    """Print a line, and return the share that got a cause."""
    share = sum(bool(each.cause) for each in findings) / max(1, len(findings))
    false = sum(bool(each.faults) for each in findings)
    print(f"{label:<20}{len(findings):>5} moves  {share:6.1%} with a cause  {false} false")
    return share


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=7193)
    options = parser.parse_args()
    advisor.warm()
    findings = list(map(examine, islice(costly_moves(options.seed), max(2, options.moves))))

    for (position, move, marks), cause, wrong, _ in findings:
        if cause and wrong:
            print(f"False: {cause} ({'; '.join(wrong)})")
            print(f"  {position.level} {position.deal} {' '.join(position.moves)} {move} {marks}")
    groups: dict[str, list[Finding]] = {}
    for each in findings:
        label = f"{each.case.position.level}, {'marked' if each.case.marks else 'unmarked'}"
        groups.setdefault(label, []).append(each)
    for label in sorted(groups):
        show(label, groups[label])
    share = show("all", findings)
    flaws = Counter(each.cause.flaw for each in findings if each.cause)
    print(", ".join(f"{flaw} {count}" for flaw, count in flaws.most_common()))
    report("Finding a reason", [each.milliseconds for each in findings], "ms of CPU")
    sys.exit(share < LEAST_EXPLAINED or any(each.faults for each in findings))


if __name__ == "__main__":
    main()
