"""The names of cards and places, and how they fill a sentence's gaps."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from ..engine import PILES, RANKS
from ..engine.cards import FOUNDATIONS

Details: TypeAlias = Mapping[str, Any]
Message: TypeAlias = StrOrPromise
Sentences: TypeAlias = dict[str, Message | Callable[[Details], str]]

MOST_WORDS = 19  # in a reason

_NAMES = {"A": _("ace"), "T": "10", "J": _("jack"), "Q": _("queen"), "K": _("king")}
_PLURALS = {"A": _("aces"), "J": _("jacks"), "Q": _("queens"), "K": _("kings")}
_WITH_ARTICLE = (
    _("an ace"), _("a 2"), _("a 3"), _("a 4"), _("a 5"), _("a 6"), _("a 7"),
    _("an 8"), _("a 9"), _("a 10"), _("a jack"), _("a queen"), _("a king"),
)  # fmt: skip
_NUMBERS = (
    _("no"), _("one"), _("two"), _("three"), _("four"),
    _("five"), _("six"), _("seven"), _("eight"), _("nine"),
)  # fmt: skip
_AND = _("{items} and {item}")
# What the rules call the cards of each foundation.
FOUNDATION_NAMES = (_("ones"), _("twos"), _("threes"), _("fours"))


def rank_name(rank: str) -> str:
    return str(_NAMES.get(rank, rank))


def a_rank(rank: str) -> str:
    return str(_WITH_ARTICLE[RANKS.index(rank)])


def plural(rank: str) -> str:
    # Translators: several cards of a numbered rank, as in "two 7s".
    return str(_PLURALS.get(rank) or fill(_("{rank}s"), rank=rank))


def number(count: int) -> str:
    return str(_NUMBERS[count] if count < len(_NUMBERS) else count)


def the_card(card: Sequence[Any]) -> str:
    """A card is a rank, and whether its pile has another. The table highlights the one meant."""
    rank, has_twin = card
    return a_rank(rank) if has_twin else fill(_("the {rank}"), rank=rank)


def card_on(card: Sequence[Any], pile: int) -> str:
    return fill(_("{named} on pile {pile}"), named=the_card(card), pile=pile)


def card_at(piles: Sequence[str], place: Sequence[int]) -> str:
    """
    >>> [card_at(["9", "979"], place) for place in ((0, 0), (1, 0), (1, 2))]
    ['the 9 on pile A', 'a 9 on pile B', 'the top 9 on pile B']
    """
    pile, depth = place
    rank = piles[pile][depth]
    has_twin = piles[pile].count(rank) > 1
    if has_twin and depth == len(piles[pile]) - 1:
        return fill(_("the top {rank} on pile {pile}"), rank=rank, pile=pile)
    return card_on((rank, has_twin), pile)


def ranks_named(ranks: Iterable[str]) -> str:
    """Each rank once, in the plural if it comes again.

    >>> ranks_named("7K7T")
    'the 7s, king and 10'
    """
    counts = Counter(ranks).items()
    names = [plural(rank) if count > 1 else rank_name(rank) for rank, count in counts]
    return fill(_("the {cards}"), cards=listed(names))


def percent(chance: float) -> str:
    """Only a certainty reads as 0% or 100%.

    >>> percent(0.125), percent(0.001), percent(0.999), percent(1)
    ('13%', '<1%', '>99%', '100%')
    """
    rounded = math.floor(100 * chance + 0.5)
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def fitting(*wordings: str) -> str:
    """The first that is short enough for a reason."""
    return next((words for words in wordings if len(words.split()) <= MOST_WORDS), wordings[-1])


def listed(items: Sequence[str], last: Message = _AND) -> str:
    """
    >>> listed(["7"]), listed(["7", "10", "king"])
    ('7', '7, 10 and king')
    """
    *others, item = items
    return fill(last, items=", ".join(others), item=item) if others else item


_GAPS: dict[str, Callable[[Any], str]] = {
    "rank": rank_name,
    "card": lambda card: rank_name(card[0]),
    "pile": lambda pile: PILES[pile].upper(),
    "foundation": lambda foundation: f"+{FOUNDATIONS[foundation]}",
    "number": number,
    "chance": percent,
}


def fill(message: Message, fact: Details | None = None, /, **more: Any) -> str:
    """The last word of a gap's name says what it holds, and so how it is written.

    Any other gap is filled with its value as it is. `a_` before a rank's name adds the article.

    >>> fill("{a_rank} or the {top_card} on {pile}", rank="8", top_card=("A", False), pile=1)
    'an 8 or the ace on B'
    >>> fill("{number} for {foundation}, {count} in all", {"number": 2}, foundation=0, count=3)
    'two for +1, 3 in all'
    """
    details, text = {**(fact or {}), **more}, str(message)

    def written(gap: str) -> str:
        if gap.startswith("a_"):
            return a_rank(details[gap.removeprefix("a_")])
        return _GAPS.get(gap.rpartition("_")[2], str)(details[gap])

    return text.format_map({gap: written(gap) for gap in re.findall(r"{(\w+)}", text)})
