"""Sentences that name one move. Their facts have the `move` and the `rank` of its card."""

from collections.abc import Callable

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ..engine import PILES, STOCK, UNDO
from ..engine.cards import FOUNDATIONS
from .labels import card_at
from .names import Details, Message, fill
from .sentences import Sentences


def places(move: str) -> dict[str, int]:
    """The gaps for the pile and the foundation that a move touches."""
    pile = move[1] if move[0] == STOCK else move[0]
    return {"pile": PILES.find(pile), "foundation": FOUNDATIONS.find(move[1])}


def by_move(
    park: Message, play: Message, pile_play: Message = "", undo: Message = ""
) -> Callable[[Details], str]:
    """Each kind of move has a whole sentence of its own."""

    def sentence(fact: Details) -> str:
        if (move := fact["move"]) == UNDO:
            return str(undo)
        message = park if move[1] in PILES else play if move[0] == STOCK else pile_play
        return fill(message, fact, **places(move))

    return sentence


instruction = by_move(
    _("Put the {rank} on pile {pile}."),
    _("Play the {rank} to {foundation}."),
    _("Play the {rank} from pile {pile} to {foundation}."),
    # Translators: a play is a move from a pile to a foundation.
    _("Undo the last play."),
)
_keeps_odds = by_move(
    _("Put the {rank} on pile {pile} instead: that keeps the chance of winning at {chance}."),
    _("Play the {rank} to {foundation} instead: that keeps the chance of winning at {chance}."),
    _(
        "Play the {rank} from pile {pile} to {foundation} instead: "
        "that keeps the chance of winning at {chance}."
    ),
)
_keeps_slim_odds = by_move(
    _("Put the {rank} on pile {pile} instead: that keeps a chance of winning."),
    _("Play the {rank} to {foundation} instead: that keeps a chance of winning."),
    _("Play the {rank} from pile {pile} to {foundation} instead: that keeps a chance of winning."),
)
_mark_first = by_move(
    _("Mark the {card} for {marked_foundation}, then put the {rank} on pile {pile}."),
    _("Mark the {card} for {marked_foundation}, then play the {rank} to {foundation}."),
)


def _keeps_chance(fact: Details) -> str:
    """Rounded down, so as to promise no more than there is."""
    chance = int(100 * fact["chance"]) / 100
    return _keeps_odds({**fact, "chance": chance}) if chance else _keeps_slim_odds(fact)


SENTENCES: Sentences = {
    "instruction": instruction,
    # A move's name, as it stands in a field or after a label.
    "move": by_move(
        # Translators: advice that stands alone, or after "Better:". It has no full stop.
        pgettext_lazy("name of a move", "put the {rank} on pile {pile}"),
        pgettext_lazy("name of a move", "play the {rank} to {foundation}"),
        pgettext_lazy("name of a move", "play the {rank} from pile {pile} to {foundation}"),
        pgettext_lazy("name of a move", "undo the last play"),
    ),
    "keeps_chance": _keeps_chance,
    "mark_first": lambda fact: _mark_first({**fact, "card": card_at(fact["piles"], fact["card"])}),
    "solver_wins": by_move(
        _("The solver still wins if you put the {rank} on pile {pile}."),
        _("The solver still wins if you play the {rank} to {foundation}."),
        _("The solver still wins if you play the {rank} from pile {pile} to {foundation}."),
        _("The solver still wins if you undo the last play."),
    ),
    "salvage": by_move(
        # Translators: the game cannot be won, but each card that goes home still scores.
        _("For points, put the {rank} on pile {pile}."),
        _("For points, play the {rank} to {foundation}."),
        _("For points, play the {rank} from pile {pile} to {foundation}."),
    ),
    "undo_or_salvage": by_move(
        # Translators: Undo is a button.
        _("Try Undo, or put the {rank} on pile {pile}."),
        _("Try Undo, or play the {rank} to {foundation}."),
        _("Try Undo, or play the {rank} from pile {pile} to {foundation}."),
    ),
}
