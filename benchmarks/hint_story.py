"""Whether hints that follow one another tell one story."""

import random
from collections import Counter

from game import advisor
from game.engine import Marks, Position, Status, View
from game.engine.marks import pile_numbers

Steps = dict[int, int]  # a foundation for some of the cards, by the order of turning


def follow_hints(
    start: Position, rng: random.Random, *, taking_over: bool = False, slips: float = 0
) -> Counter[str]:
    """Ask at every move, and count what the hints said. A slip is a random move."""
    tally: Counter[str] = Counter()
    position, told = start, Steps()
    while position.card_moves():
        view = position.view()
        advice = advisor.advise(view, _as_marks(view, told) if taking_over else None)
        plan = _as_steps(view, advice.marks)
        changed = sum(told.get(card, step) != step for card, step in plan.items())
        tally["hints"] += 1
        tally["said" if tells_of_new_plan(advice) else "silent"] += bool(changed)
        move = rng.choice(view.card_moves) if rng.random() < slips else advice.move
        told = plan | (
            {position.placed: advice.mark} if move == advice.move and advice.mark else {}
        )
        position = position.play(move)
    tally["won"] = position.status is Status.WON
    tally["score"] = position.score().total
    return tally


def tells_of_new_plan(advice: advisor.Advice) -> bool:
    return advice.reason[-1]["kind"] in ("new_plan", "played_elsewhere")


def _as_steps(view: View, marks: Marks) -> Steps:
    rows = zip(pile_numbers(view.moves, view.level), marks, strict=True)
    return {card: mark for row in rows for card, mark in zip(*row, strict=True) if mark}


def _as_marks(view: View, steps: Steps) -> Marks:
    return tuple(tuple(map(steps.get, cards)) for cards in pile_numbers(view.moves, view.level))
