"""Why the engine refuses a move or marks."""

from django.utils.translation import gettext_lazy as _

from ..engine import Level
from .formats import listed
from .names import fill
from .sentences import Sentences


def level_names() -> str:
    """
    >>> level_names()
    'classic, peek or expert'
    """
    return listed(list(Level), either=True)


# Translators: {text} is a command that stays English: undo or resign.
_NOT_A_CARD_MOVE = _("A puzzle asks for a card move, not {text}.")

SENTENCES: Sentences = {
    # Moves
    # Translators: {text} is what a program sent. Keep "sb", "b3", "undo" and "resign" as they are.
    "not_a_move": _("{text} is not a move. Try sb, b3, undo or resign."),
    "not_a_card_move": lambda fact: fill(_NOT_A_CARD_MOVE, text=fact["move"]),
    "game_over": _("The game is over."),
    "stock_empty": _("The stock is empty."),
    "pile_empty": _("Pile {pile} is empty."),
    "no_such_pile": _("There is no pile {pile}: this level has A to {last_pile}."),
    "from_foundation": _("A card leaves a foundation only by undo."),
    "to_stock": _("No card goes back to the stock."),
    "between_piles": _("A pile's card can go only to a foundation, never to another pile."),
    # Translators: the foundation has all its 13 cards.
    "foundation_complete": _("{foundation} is complete."),
    "wrong_rank": _("{foundation} needs the {needed_rank} next, not the {rank}."),
    "nothing_to_undo": _("There is nothing to undo yet."),
    "undo_of_stock_card": _("A stock card cannot be taken back: you have seen the next one."),
    # Marks
    # Translators: for programmers. Keep "null" as it is.
    "not_a_mark": _("A mark is a foundation's step, 1 to 4, or null."),
    # Translators: for programmers. {sizes} is the piles' sizes, such as [2, 0, 1, 3].
    "marks_shape": _("Marks are one list for each pile, and these hold {sizes} cards."),
    # Translators: for programmers.
    "card_shape": _("A card is [pile, depth], both from 0, the bottom card first."),
    "no_card_there": _("No card lies there. Piles and depths count from 0."),
}
