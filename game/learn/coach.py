"""When the coach stops a move, and what it then says. It sees only the player's view."""

from functools import lru_cache
from typing import NamedTuple

from .. import advisor
from ..advisor.answers import Cards
from ..advisor.contrast import contrast
from ..engine import Marks, View
from .themes import Theme

# Chances are the advisor's. A person's run lower, and fall further with each slip.
MUCH = 0.05

Options = tuple[tuple[str, float], ...]


class Objection(NamedTuple):
    reason: str
    cards: Cards
    theme: Theme | None
    chance: float
    best_chance: float


@lru_cache(256)
def options(view: View) -> Options:
    """Every card move with its chance of winning, best first."""
    return tuple(advisor.rate_moves(view).items())


def hint_with_options(view: View, marks: Marks, after_hint: bool) -> tuple[advisor.Advice, Options]:
    return advisor.advise(view, marks, after_hint), options(view)


def objection_to(view: View, move: str, marks: Marks) -> Objection | None:
    """None for a move that gives little away, and in a game that is past saving."""
    chances = dict(options(view))
    best = next(iter(chances))
    if not is_costly(chances[move], chances[best]):
        return None
    if fact := contrast(view, move, best, marks):
        return Objection(fact.sentence(), fact.cards, fact.theme, chances[move], chances[best])
    after, at_best = (f"{int(100 * chances[each])}%" for each in (move, best))
    reason = f"The advisor wins {after} after that, and {at_best} after a better move."
    return Objection(reason, (), None, chances[move], chances[best])


def is_costly(chance: float, best_chance: float) -> bool:
    return best_chance - chance >= MUCH or chance == 0 < best_chance
