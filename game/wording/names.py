"""The names that fill a sentence's gaps. None needs a case, a gender or an article of its own."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from ..engine import PILES
from ..engine.cards import FOUNDATIONS
from .formats import listed, notation, percentage

Details: TypeAlias = Mapping[str, Any]
Message: TypeAlias = StrOrPromise

_NAMES = {
    # Translators: give the letter A, as on the card, so that it needs no case or gender.
    "A": pgettext_lazy("card in a sentence", "ace"),
    "T": "10",
    # Translators: give the letter J, as on the card, so that it needs no case or gender.
    "J": pgettext_lazy("card in a sentence", "jack"),
    # Translators: give the letter Q, as on the card, so that it needs no case or gender.
    "Q": pgettext_lazy("card in a sentence", "queen"),
    # Translators: give the letter K, as on the card, so that it needs no case or gender.
    "K": pgettext_lazy("card in a sentence", "king"),
}


def rank_name(rank: str) -> str:
    return str(_NAMES.get(rank, rank))


def percent(chance: float) -> str:
    """Only a certainty reads as 0% or 100%.

    >>> percent(0.125), percent(0.001), percent(0.999), percent(1)
    ('13%', '<1%', '>99%', '100%')
    """
    rounded = math.floor(100 * chance + 0.5)
    if 0 < chance < 1 and rounded in (0, 100):
        return percentage(">99" if rounded else "<1")
    return percentage(rounded)


def _pile(pile: int) -> str:
    return PILES[pile].upper()


class Gap(NamedTuple):
    note: str  # for translators
    write: Callable[[Any], str] = str


# By the last word of a gap's name.
GAPS = {
    "rank": Gap("a card's rank, such as 7 or Q", rank_name),
    "ranks": Gap(
        'one rank or a list, such as "7, 7 and Q"', lambda ranks: listed([*map(rank_name, ranks)])
    ),
    "coming": Gap(
        'one rank or a choice, such as "3, 7 or K"',
        lambda ranks: listed([*map(rank_name, ranks)], either=True),
    ),
    "card": Gap('a rank such as 7, or a card label such as "7 on pile B"'),
    "cards": Gap('card labels, such as "7 and 4 on pile A; 9 on pile B"'),
    "pile": Gap("a pile's letter, such as B", _pile),
    "piles": Gap('piles\' letters, such as "A and C"', lambda piles: listed([*map(_pile, piles)])),
    "foundation": Gap(
        "a foundation's name, such as +2", lambda at: notation(f"+{FOUNDATIONS[at]}")
    ),
    "chance": Gap("a percentage, such as 57%", percent),
    "count": Gap("a number"),
    "points": Gap("a number"),
    "gap": Gap("a number: how far apart two cards are in their foundation's order"),
    "move": Gap("a move's number in the game, such as 12"),
    "name": Gap("a player's name, of unknown gender"),
}


def gaps_in(text: str) -> dict[str, Gap | None]:
    return {name: GAPS.get(name.rpartition("_")[2]) for name in re.findall(r"{(\w+)}", text)}


def note_on_gaps(text: str) -> str:
    """
    >>> note_on_gaps("Park it on pile {first_pile}.")
    "{first_pile}: a pile's letter, such as B."
    """
    return " ".join(f"{{{name}}}: {gap.note}." for name, gap in gaps_in(text).items() if gap)


def fill(message: Message, fact: Details | None = None, /, **more: Any) -> str:
    """A gap that `GAPS` does not list is filled with its value as it is.

    >>> fill("{rank} on {pile}, for {new_foundation}", {"rank": "A"}, pile=1, new_foundation=0)
    'ace on B, for +1'
    """
    details, text = {**(fact or {}), **more}, str(message)
    gaps = gaps_in(text).items()
    return text.format_map(
        {name: gap.write(details[name]) if gap else details[name] for name, gap in gaps}
    )
