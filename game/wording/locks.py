"""Why the piles can never clear."""

from collections import defaultdict

from django.utils.translation import gettext as _

from .labels import card_at, cards_on, covered_card
from .names import Details, fill, rank_name
from .sentences import Sentences, fitting


def _lock(fact: Details) -> str:
    # Each pile's ranks from the top down.
    blamed: dict[int, str] = defaultdict(str)
    for (pile, _depth), rank in zip(fact["cards"], fact["ranks"], strict=True):
        blamed[pile] = rank + blamed[pile]
    (pile, ranks), *others = blamed.items()
    upper, lower = ranks[0], ranks.lstrip(ranks[0])
    if others or len(lower) != 1:
        return _waiting_for_each_other(blamed)
    gaps = {"card": cards_on(upper, pile), "covered_card": rank_name(lower)}
    # Copies are told apart if the fact has its piles.
    if piles := fact["piles"]:
        first, *_between, last = fact["cards"]
        gaps = {"card": card_at(piles, last), "covered_card": covered_card(piles, first)}
    if len(ranks) == 2:
        # Translators: the first card cannot go home until the second has, which it covers.
        return fill(_("The {card} waits for the {covered_card} under it."), gaps)
    # Translators: the pile has several cards of that rank, above the covered card.
    message = _("At least one {rank} on pile {pile} must wait for the {covered_card} under it.")
    return fill(message, gaps, rank=upper, pile=pile)


def _waiting_for_each_other(blamed: dict[int, str]) -> str:
    first, *others = blamed
    if others:
        wordings = (
            # Translators: none of the cards can go home before another of them has.
            _("These cards wait for each other, whichever foundations they go to: {cards}."),
            _("These cards wait for each other: {cards}."),
            # Translators: the cards are highlighted.
            _(
                "These cards on piles {piles} wait for each other, "
                "whichever foundations they go to."
            ),
        )
    else:
        wordings = (
            _("The {ranks} on pile {pile} wait for each other, whichever foundations they go to."),
            _("The {ranks} on pile {pile} wait for each other."),
            # Translators: the cards are highlighted.
            _("These cards on pile {pile} wait for each other, whichever foundations they go to."),
        )
    cards = "; ".join(cards_on(ranks, pile) for pile, ranks in blamed.items())
    gaps = {"cards": cards, "piles": blamed, "pile": first, "ranks": blamed[first]}
    return fitting(*(fill(message, gaps) for message in wordings))


SENTENCES: Sentences = {"lock": _lock}
