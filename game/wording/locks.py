"""Why the piles can never clear."""

from collections import defaultdict
from functools import reduce

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from ..engine import PILES
from .names import (
    Details,
    Sentences,
    a_rank,
    card_on,
    fill,
    fitting,
    listed,
    plural,
    ranks_named,
    the_card,
)

# Each pile's cards from the top down, as a rank and whether it has a twin that is not to blame.
Blamed = dict[int, list[tuple[str, bool]]]


def _lock(fact: Details) -> str:
    blamed = _blamed(fact)
    (pile, cards), *others = blamed.items()
    ranks = "".join(rank for rank, has_twin in cards)
    upper, lower = ranks[0], ranks.lstrip(ranks[0])
    if others or len(set(lower)) != 1:
        return _waiting_for_each_other(blamed)
    covered = a_rank(lower[0]) if lower[1:] else the_card(cards[-1])
    if ranks.count(upper) == 1:
        message = _("{upper} waits for {covered} under it.")
    else:
        message = _("Of {number} {ranks} on pile {pile}, one must wait for {covered} under it.")
    uppers = {
        "upper": card_on(cards[0], pile),
        "number": ranks.count(upper),
        "ranks": plural(upper),
    }
    return str(capfirst(fill(message, uppers, pile=pile, covered=covered)))


def _blamed(fact: Details) -> Blamed:
    """Copies are told apart if the fact has its `piles`."""
    piles, named = fact["piles"], list(zip(fact["cards"], fact["ranks"], strict=True))
    blamed: Blamed = defaultdict(list)
    for (pile, _depth), rank in named:
        copies = sum(card[0] == pile and its_rank == rank for card, its_rank in named)
        blamed[pile].insert(0, (rank, bool(piles) and copies < piles[pile].count(rank)))
    return blamed


def _named(cards: list[tuple[str, bool]]) -> str:
    return ranks_named(card[0] for card in cards) if cards[1:] else the_card(cards[0])


def _waiting_for_each_other(blamed: Blamed) -> str:
    on_piles = (
        fill(_("{named} on pile {pile}"), named=_named(cards), pile=pile)
        for pile, cards in blamed.items()
    )
    piles = listed([fill(_("pile {pile}"), pile=pile) for pile in blamed])
    wordings = (
        _("{cards} wait for each other, whichever foundations they go to."),
        _("{cards} wait for each other."),
        _("These cards on {piles} wait for each other, whichever foundations they go to."),
        _("These cards on {piles} wait for each other."),
    )
    gaps = {
        "cards": reduce(lambda some, more: listed([some, more]), on_piles),
        "piles": piles if len(blamed) < len(PILES) else _("all four piles"),
    }
    return fitting(*(capfirst(fill(message, gaps)) for message in wordings))


SENTENCES: Sentences = {"lock": _lock}
