"""How closely a game keeps to the solver's line, and to the advisor where it does not matter."""

import random
from collections.abc import Sequence

from game import advisor
from game.advisor import Goal, advisor_for, points_advisor
from game.advisor.encoding import after, replay
from game.engine import PILES, SEQUENCES, STOCK, View
from game.engine.likeness import cards_alike, places
from game.engine.lines import Step

SAME_CHANCE = 0.005
SAME_BONUSES = 0.4  # two points
# Each look costs a hint, so looking ends once the answer is plain either way.
MOST_CHOICES, MOST_DEPARTURES = 16, 2


def cards_as_in_line(steps: Sequence[Step], line: Sequence[Step]) -> int:
    """Cards put on the same foundation or the same card, so swapping piles hides nothing."""
    if not (steps and line):
        return 0
    ours, theirs = (places(end.deal, end.moves) for end in (steps[-1].after, line[-1].after))
    left_out = set(range(len(ours))) - {step.before.placed for step in steps}
    return cards_alike(ours, theirs, left_out)


def free_choices(steps: Sequence[Step], goal: Goal) -> tuple[int, int]:
    """How many choices among equally good piles were looked at, and how many were the advisor's."""
    parks = [step for step in steps if _parks(step.move)]
    # In an order that the player cannot know in time, so no part of a game is safe to copy.
    random.Random("".join(steps[-1].after.moves) if steps else "").shuffle(parks)
    looked = agreed = 0
    for step in parks:
        view = step.before.view()
        if advised := _arbitrary_advice(view, goal):
            looked += 1
            agreed += _pile(view, step.move) == _pile(view, advised)
            if looked == MOST_CHOICES or looked - agreed == MOST_DEPARTURES:
                break
    return looked, agreed


def _arbitrary_advice(view: View, goal: Goal) -> str | None:
    """The advisor's move, if another pile is as good and no custom points to this one."""
    if advisor.check_lock(view) != "free":
        return None
    move = advisor_for(goal, view.level).decide(view).move
    if not _parks(move) or _is_customary(str(view.turned), _pile(view, move)):
        return None
    good = _as_safe_as(view, move) if goal is Goal.WIN else _as_rich_as(view, move)
    # Empty piles are one choice, so taking the leftmost of them is no evidence.
    return move if len({_pile(view, other) for other in good}) > 1 else None


def _as_safe_as(view: View, move: str) -> list[str]:
    rates = advisor.rate_moves(view)
    least = rates[move] - SAME_CHANCE
    return [other for other in rates if _parks(other) and rates[other] >= least > 0]


def _as_rich_as(view: View, move: str) -> list[str]:
    history, table = replay(view)
    prospect = points_advisor(view.level).chooser.prospect
    values = {
        park: prospect(history, after(table, park, view.turned), view.next).value
        for park in filter(_parks, view.card_moves)
    }
    return [other for other in values if abs(values[other] - values[move]) <= SAME_BONUSES]


def _is_customary(rank: str, pile: str) -> bool:
    """A king on a king, or a card on the one that follows it on some foundation."""
    run = rank + pile[-1:]
    return bool(pile) and (run == "KK" or any(run in sequence for sequence in SEQUENCES))


def _parks(move: str) -> bool:
    return move[0] == STOCK and move[1] in PILES


def _pile(view: View, move: str) -> str:
    return view.piles[PILES.index(move[1])]
