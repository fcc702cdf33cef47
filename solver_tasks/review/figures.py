"""What a game's verdicts add up to. No figure may contradict a verdict."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence

from game.advisor.judging import (
    ERRORS,
    JUDGED,
    MISTAKE,
    MOMENTS,
    WORTH_A_MOMENT,
    Judgement,
    Verdict,
)

# Giving this much away halves a decision's accuracy.
HALVING_COST = 0.10
LEAST_ACCURACY = 0.05
# With fewer decisions, easy moves make up the number, or one slip would be the whole game.
FEWEST_DECISIONS = 10


def accuracy(judged: Sequence[Judgement]) -> int | None:
    """From 0 to 100, over the errors and the decisions in which one was possible."""
    decisions = [each for each in judged if each.verdict in (JUDGED if each.had_choice else ERRORS)]
    if not decisions:
        return None
    easy = [each for each in judged if each.verdict is Verdict.BEST and not each.had_choice]
    grades = list(map(_grade, decisions + easy[: max(0, FEWEST_DECISIONS - len(decisions))]))
    # The harmonic mean keeps one ruinous move from vanishing among forty easy ones.
    rounded = round(50 * (statistics.mean(grades) + statistics.harmonic_mean(grades)))
    return min(rounded, 99) if any(map(is_costly, decisions)) else rounded


def _grade(each: Judgement) -> float:
    # Throwing away a last faint chance is a mistake, though it costs almost nothing.
    cost = max(each.cost, MISTAKE) if each.verdict in ERRORS else each.cost
    return max(LEAST_ACCURACY, math.exp2(-cost / HALVING_COST))


def is_costly(each: Judgement) -> bool:
    return each.verdict in ERRORS or each.cost >= WORTH_A_MOMENT


def moments(judged: Sequence[Judgement], losing: int | None) -> list[int]:
    """The numbers of the losing move and the costliest others, in the order of play."""
    costs = {
        number: math.inf if number == losing else each.cost
        for number, each in enumerate(judged, start=1)
        if is_costly(each) or (number == losing and each.verdict in JUDGED)
    }
    return sorted(sorted(costs, key=lambda number: -costs[number])[:MOMENTS])


def theme_costs(judged: Sequence[Judgement]) -> dict[str, float]:
    """What the costly moves of each theme gave away in all."""
    costs: defaultdict[str, float] = defaultdict(float)
    for each in judged:
        if each.cause and each.cost >= WORTH_A_MOMENT:
            costs[each.cause.theme.value] += each.cost
    return {theme: round(cost, 4) for theme, cost in costs.items()}
