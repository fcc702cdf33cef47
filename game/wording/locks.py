"""Why the piles can never clear."""

from collections import defaultdict
from functools import reduce

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from ..engine import PILES
from ..engine.cards import which_copy
from .names import Details, Sentences, a_rank, cards_named, fill, fitting, listed, plural

Blamed = dict[int, list[tuple[str, int]]]  # each pile's cards from the top down; some may not touch


def _lock(fact: Details) -> str:
    blamed = _blamed(fact)
    (pile, cards), *others = blamed.items()
    ranks = "".join(rank for rank, copy in cards)
    upper, lower = ranks[0], ranks.lstrip(ranks[0])
    if others or len(set(lower)) != 1:
        return _waiting_for_each_other(blamed)
    covered = a_rank(lower[0]) if lower[1:] else fill(_("the {card}"), card=cards[-1])
    if ranks.count(upper) == 1:
        message = _("The {card} on pile {pile} waits for {covered} under it.")
    else:
        message = _("Of {number} {ranks} on pile {pile}, one must wait for {covered} under it.")
    uppers = {"card": cards[0], "number": ranks.count(upper), "ranks": plural(upper)}
    return fill(message, uppers, pile=pile, covered=covered)


def _blamed(fact: Details) -> Blamed:
    """Copies are told apart if the fact has its `piles`."""
    piles, named = fact["piles"], list(zip(fact["cards"], fact["ranks"], strict=True))
    blamed: Blamed = defaultdict(list)
    for (pile, depth), rank in named:
        copies = sum(card[0] == pile and its_rank == rank for card, its_rank in named)
        # Where every copy is to blame, the plural says so.
        is_one_of_more = piles and copies < piles[pile].count(rank)
        blamed[pile].insert(0, (rank, which_copy(piles[pile], depth) if is_one_of_more else 0))
    return blamed


def _waiting_for_each_other(blamed: Blamed) -> str:
    on_piles = (
        fill(_("the {cards} on pile {pile}"), cards=cards_named(cards), pile=pile)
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
