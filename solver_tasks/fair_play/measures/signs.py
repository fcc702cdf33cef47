"""From a player's latest games to the signs worth a moderator's time.

`python -m benchmarks.fair_play --tuning` shows the games that these thresholds were chosen on.
"""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from game.engine.cards import STOCK_SIZE
from game.engine.likeness import COPIED_CARDS

from . import Measures

WINDOW = 30  # rated games

# How often a free choice is the advisor's: for a copier, and at most for an honest player.
_COPIER, _HONEST = 0.9, 0.7
# Only this share of the winnings is staked on a game. One that was not measured loses it, or a
# player whose lucky games alone reach the top would seem to have foresight.
_STAKE = 0.75

Games: TypeAlias = Sequence[Measures | None]  # newest first; None if it was not measured


class Check(NamedTuple):
    """Evidence that adds up over games, as the logarithm of a likelihood ratio."""

    weigh: Callable[[Measures | None], float]
    threshold: float
    sentence: str  # to be filled with the sums of `Measures`, and `over`

    def strongest_run(self, games: Games) -> tuple[float, list[Measures]]:
        """The most in any run of latest games, so that honest old ones hide no recent cheating."""
        totals = list(accumulate(map(self.weigh, games[:WINDOW])))
        weight = max(totals)
        return weight, [game for game in games[: totals.index(weight) + 1] if game]


def _agreement(choices: int, agreed: int) -> float:
    agreeing, departing = math.log(_COPIER / _HONEST), math.log((1 - _COPIER) / (1 - _HONEST))
    return agreeing * agreed + departing * (choices - agreed)


def _winnings(luck: float) -> float:
    return math.log(1 - _STAKE + _STAKE * math.exp(luck))


CHECKS = {
    "copying": Check(
        lambda game: _agreement(game.free_choices, game.as_advisor) if game else 0.0,
        9.0,
        "Where several piles were equally good, chose the advisor's {as_advisor} times out of "
        "{free_choices} {over}.",
    ),
    "copying for points": Check(
        lambda game: _agreement(game.free_for_points, game.as_points_advisor) if game else 0.0,
        9.0,
        "Where several piles promised the same score, chose Points Bot's {as_points_advisor} times "
        "out of {free_for_points} {over}.",
    ),
    "safety": Check(
        lambda game: _winnings(game.safety_luck if game else -math.inf),
        7.0,
        "Took risks that kept coming off {over}: by chance about {bad_cards_due:.0f} bad cards "
        "would have come next, and {bad_cards} did.",
    ),
    "home": Check(
        lambda game: _winnings(game.home_luck if game else -math.inf),
        7.0,
        "Had a foundation ready for the next card {home_cards} times {over}, where chance "
        "gives about {home_cards_due:.0f}.",
    ),
}


def signs(games: Games) -> list[str]:
    """A sentence for each sign that the newest game shows, alone or with those before it."""
    newest = games[0]
    if newest is None:
        return []
    found = []
    if newest.as_solver >= COPIED_CARDS:
        found.append(
            f"Placed {newest.as_solver} of {STOCK_SIZE} cards exactly as the solver's line does."
        )
    for check in CHECKS.values():
        weight, run = check.strongest_run(games)
        if weight >= check.threshold and check.weigh(newest) > 0:
            sums = Measures(*map(sum, zip(*run, strict=True)))
            over = f"over {len(run)} games" if len(run) > 1 else "in this game"
            found.append(check.sentence.format(over=over, **sums._asdict()))
    return found
