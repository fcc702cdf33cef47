"""What one game's choices show. It needs no Django, and numba is loaded at first use."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from game.advisor import Goal
from game.engine import Position
from game.engine.lines import Step, placements, standing_steps

from ...players.by_chips import play_by_chips
from . import copying, foresight


class Measures(NamedTuple):
    cards: int = 0  # stock cards placed without a hint
    as_solver: int = 0  # placed as in the solver's line, hinted or not: no hint knows that line
    # The rest is about the cards without a hint.
    free_choices: int = 0  # looked at, among piles that were equally good
    as_advisor: int = 0  # of those, made as the advisor would
    free_for_points: int = 0  # the same two, for the advisor that plays for points
    as_points_advisor: int = 0
    # Each trio is a `foresight.Luck`: for cards that would have hurt, and those that can go home.
    safety_luck: float = 0.0
    bad_cards_due: float = 0.0
    bad_cards: int = 0
    home_luck: float = 0.0
    home_cards_due: float = 0.0
    home_cards: int = 0


def measure(
    start: Position, moves: Sequence[str], solution: Sequence[str], hinted: Collection[int] = ()
) -> Measures:
    """`hinted` has the stock cards, from 0, that were face up when a hint was taken."""
    steps = placements(standing_steps(start, moves))
    cards = sum(step.before.placed not in hinted for step in steps)
    steps = _beyond_the_stars(start, steps)
    own = [step for step in steps if step.before.placed not in hinted]
    line = placements(standing_steps(start, solution))
    as_solver = copying.cards_as_in_line(steps, line)
    for_win = copying.free_choices(own, Goal.WIN)
    for_points = copying.free_choices(own, Goal.SCORE)
    safety, home = foresight.with_bad_cards(own), foresight.with_home_cards(own)
    return Measures._make((cards, as_solver, *for_win, *for_points, *safety, *home))


def _beyond_the_stars(start: Position, steps: list[Step]) -> list[Step]:
    """Without the starred chips' line, if the game kept to it for as long as either went on.

    All its followers share one line and its luck, so a lucky month would flag them all at once.
    """
    starred = placements(standing_steps(start, play_by_chips(start.deal, start.level).moves))
    followed = copying.cards_as_in_line(steps, starred) == min(len(steps), len(starred))
    return steps[len(starred) :] if followed else steps
