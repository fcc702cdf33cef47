"""The table of levels. Code reads a level's columns, and never asks which level it is."""

from enum import StrEnum
from typing import NamedTuple, Self

from .cards import PILES


def N_(text: str) -> str:  # noqa: N802 (gettext's name for it)
    """Marks a text for the catalogue. `game/wording/titles.py` translates it."""
    return text


class Rules(NamedTuple):
    title: str
    summary: str  # under its title, wherever a player chooses a level
    piles: int = 4
    peeks: bool = False  # the card after the turned one shows too
    weights: str = "classic"  # the advisor's network, which was trained for so many piles
    weekly: bool = False  # it takes its turn in the weekly tournament
    advanced: bool = False  # no one begins on it, and its deals take longer to find


class Level(StrEnum):
    """How many piles a game has, and how many cards it shows."""

    # The name is stored and sent.
    CLASSIC = "classic", Rules(N_("Classic"), N_("One card at a time"), weekly=True)
    # Translators: a level on which the next card shows too. Keep a level's name short.
    PEEK = "peek", Rules(N_("Peek"), N_("See the next card too"), peeks=True)
    EXPERT = (
        "expert",
        Rules(
            N_("Expert"), N_("Only three piles"), 3, weights="expert", weekly=True, advanced=True
        ),
    )

    rules: Rules

    def __new__(cls, name: str, *row: Rules) -> Self:
        level = str.__new__(cls, name)
        level._value_, (level.rules,) = name, row
        return level

    @property
    def piles(self) -> str:
        """The letters of the level's piles.

        >>> Level.CLASSIC.piles, Level.EXPERT.piles
        ('abcd', 'abc')
        """
        return PILES[: self.rules.piles]

    @property
    def pool(self) -> "Level":
        """The first level with as many piles, whose puzzles this one shares."""
        return next(level for level in Level if level.piles == self.piles)


FIRST_LEVELS = tuple(level for level in Level if not level.rules.advanced)
