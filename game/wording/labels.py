"""The labels that tell a card from its twins. The sentence around one has the article."""

from collections.abc import Sequence

from django.utils.translation import pgettext

from .names import fill, rank_name


def turned_card(rank: str, has_twin: bool) -> str:
    # Translators: the card turned from the stock. Every card label fills a gap in many sentences,
    # so give it as a tag that is never inflected, such as "Q (turned)".
    return fill(pgettext("card label", "turned {rank}"), rank=rank) if has_twin else rank_name(rank)


def cards_on(ranks: Sequence[str], pile: int) -> str:
    # Translators: give it as a tag that is never inflected, such as "Q (pile B)".
    return fill(pgettext("card label", "{ranks} on pile {pile}"), ranks=ranks, pile=pile)


def card_at(piles: Sequence[str], place: Sequence[int]) -> str:
    """
    >>> [card_at(["9", "979"], place) for place in ((0, 0), (1, 0), (1, 2))]
    ['9 on pile A', 'buried 9 on pile B', 'top 9 on pile B']
    """
    pile, depth = place
    rank = piles[pile][depth]
    if piles[pile].count(rank) == 1:
        return cards_on(rank, pile)
    if depth == len(piles[pile]) - 1:
        # Translators: give it as a tag that is never inflected, such as "Q (pile B, top)".
        label = pgettext("card label", "top {rank} on pile {pile}")
    else:
        # Translators: it lies under other cards. Give it as a tag that is never inflected, such
        # as "Q (pile B, buried)".
        label = pgettext("card label", "buried {rank} on pile {pile}")
    return fill(label, rank=rank, pile=pile)


def covered_card(piles: Sequence[str], place: Sequence[int]) -> str:
    """For a sentence that has named the pile already."""
    pile, depth = place
    rank = piles[pile][depth]
    if piles[pile].count(rank) == 1 or depth == len(piles[pile]) - 1:
        return rank_name(rank)
    # Translators: it lies under other cards. Give it as a tag that is never inflected, such as
    # "Q (buried)".
    return fill(pgettext("card label", "buried {rank}"), rank=rank)
