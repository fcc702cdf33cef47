"""When the coach stops a move, and what it then says. It sees only the player's view."""

from functools import lru_cache
from typing import NamedTuple

from game import advisor
from game.engine import Fact, Marks, View
from game.themes import Theme

from .answers import Cards
from .explaining.costs import is_costly

Options = tuple[tuple[str, float], ...]


class Objection(NamedTuple):
    reason: Fact
    cards: Cards
    theme: Theme | None
    chance: float
    best_chance: float
    better: str  # the move that the reason contrasts with
    instead: Fact | None  # that move as an instruction, unless the reason has it


@lru_cache(256)
def options(view: View) -> Options:
    """Every card move with its chance of winning, best first."""
    return tuple(advisor.rate_moves(view).items())


def hint_with_options(view: View, marks: Marks, after_hint: bool) -> tuple[advisor.Advice, Options]:
    return advisor.advise(view, marks, after_hint), options(view)


def objection_to(view: View, move: str, marks: Marks) -> Objection | None:
    """None for a move that gives little away, and in a game that is past saving."""
    chances = dict(options(view))
    odds = chances[move], max(chances.values())
    if not is_costly(*odds):
        return None
    better, cause = advisor.contrast(view, move, chances, marks)
    if cause:
        return Objection(cause.harm, cause.cards, cause.theme, *odds, better, cause.instruction)
    kept = Fact("keeps_chance", move=better, rank=view.rank_moved(better), chance=chances[better])
    return Objection(kept, (), None, *odds, better, None)
