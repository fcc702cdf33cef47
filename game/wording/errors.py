"""Why the engine refuses a move, a deal, marks or a view."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from ..engine import STOCK_SIZE, Level
from .names import FOUNDATION_NAMES, Details, Sentences, fill, listed, plural


def level_names() -> str:
    """
    >>> level_names()
    'classic, peek or expert'
    """
    return listed(list(Level), _("{items} or {item}"))


def _foundation_complete(fact: Details) -> str:
    return fill(_("The {name} are complete."), name=FOUNDATION_NAMES[fact["foundation"]])


def _wrong_rank(fact: Details) -> str:
    message = _("The {name} need {a_needed_rank} next, not the {rank}.")
    return fill(message, fact, name=FOUNDATION_NAMES[fact["foundation"]])


def _counted(rank: str, count: int) -> str:
    message = ngettext("{number} {rank}", "{number} {ranks}", count)
    return fill(message, number=count, rank=rank, ranks=plural(rank))


def _counts(fact: Details) -> str:
    return ", ".join(_counted(*each) for each in fact["counts"].items())


def _wrong_size(fact: Details) -> str:
    message = ngettext(
        "{size} card instead of {wanted}", "{size} cards instead of {wanted}", fact["size"]
    )
    size = fill(message, fact, wanted=STOCK_SIZE)
    return f"{size}: {_counts(fact)}" if fact["counts"] else size


SENTENCES: Sentences = {
    # Moves
    "not_a_move": _("{text} is not a move. Try sb, b3, undo or resign."),
    "not_a_card_move": _("A puzzle asks for a card move, not {move}."),
    "game_over": _("The game is over."),
    "stock_empty": _("The stock is empty."),
    "pile_empty": _("Pile {pile} is empty."),
    "no_such_pile": _("There is no pile {pile}: this level has A to {last_pile}."),
    "from_foundation": _("A card leaves a foundation only by undo."),
    "to_stock": _("No card goes back to the stock."),
    "between_piles": _("A pile's card can go only to a foundation, never to another pile."),
    "foundation_complete": _foundation_complete,
    "wrong_rank": _wrong_rank,
    "nothing_to_undo": _("There is nothing to undo yet."),
    "undo_of_stock_card": _("A stock card cannot be taken back: you have seen the next one."),
    # Deals. These follow a line's number, so they have no capital and no full stop.
    "not_a_card": _("{text} is not a card"),
    "number_for_letter": _("{text} is not a card (write A, J, Q and K as letters)"),
    "wrong_counts": _counts,
    "wrong_size": _wrong_size,
    "whole_pack": _(
        "52 cards instead of 48: leave out the ace, 2, 3 and 4 that start the foundations"
    ),
    # Marks
    "not_a_mark": _("A mark is a foundation's step, 1 to 4, or null."),
    "marks_shape": _("Marks are one list for each pile, and these hold {sizes} cards."),
    "card_shape": _("A card is [pile, depth], both from 0, the bottom card first."),
    "no_card_there": _("No card lies there. Piles and depths count from 0."),
    # Views
    "not_json": _("The line is not JSON."),
    "view_shape": _("A view is a JSON object."),
    "view_level": lambda fact: fill(_('"level" must be {levels}.'), levels=level_names()),
    "view_ranks": _('"seen" and "next" must be ranks in a string.'),
    "view_moves": _('"moves" must be a list of moves.'),
    "view_surplus": _("The stock does not hold that many of {text}."),
    "view_unplayable": _('"moves" cannot be played:'),
    "view_inconsistent": _('"{field}" does not follow from "seen" and "moves".'),
}
