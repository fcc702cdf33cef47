"""Sentences that name one move. Their facts have the `move` and the `rank` of its card."""

from collections.abc import Callable

from django.utils.translation import gettext_lazy as _

from ..engine import PILES, STOCK, UNDO
from ..engine.cards import FOUNDATIONS
from .names import Details, Message, Sentences, card_at, fill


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
    _("Undo the last play."),
)
_keeps_chance = by_move(
    _("Put the {rank} on pile {pile} instead: that keeps {odds} of winning."),
    _("Play the {rank} to {foundation} instead: that keeps {odds} of winning."),
    _("Play the {rank} from pile {pile} to {foundation} instead: that keeps {odds} of winning."),
)
_mark_first = by_move(
    _("Mark {marked} for {marked_foundation}, then put the {rank} on pile {pile}."),
    _("Mark {marked} for {marked_foundation}, then play the {rank} to {foundation}."),
)


def _odds(chance: float) -> str:
    if not (percent := int(100 * chance)):
        return str(_("a chance"))
    if percent in (8, 11, 18, *range(80, 90)):
        # Translators: for numbers that begin with a vowel when they are said in English.
        return fill(_("an {share} chance"), share=f"{percent}%")
    return fill(_("a {share} chance"), share=f"{percent}%")


SENTENCES: Sentences = {
    "instruction": instruction,
    # A move's name, as it stands in a field or after a label.
    "move": by_move(
        _("put the {rank} on pile {pile}"),
        _("play the {rank} to {foundation}"),
        _("play the {rank} from pile {pile} to {foundation}"),
        _("undo the last play"),
    ),
    "keeps_chance": lambda fact: _keeps_chance({**fact, "odds": _odds(fact["chance"])}),
    "mark_first": lambda fact: _mark_first(
        {**fact, "marked": card_at(fact["piles"], fact["card"])}
    ),
    "solver_wins": by_move(
        _("The solver still wins if you put the {rank} on pile {pile}."),
        _("The solver still wins if you play the {rank} to {foundation}."),
        _("The solver still wins if you play the {rank} from pile {pile} to {foundation}."),
        _("The solver still wins if you undo the last play."),
    ),
    "salvage": by_move(
        _("For points, put the {rank} on pile {pile}."),
        _("For points, play the {rank} to {foundation}."),
        _("For points, play the {rank} from pile {pile} to {foundation}."),
    ),
    "undo_or_salvage": by_move(
        _("Try Undo, or put the {rank} on pile {pile}."),
        _("Try Undo, or play the {rank} to {foundation}."),
        _("Try Undo, or play the {rank} from pile {pile} to {foundation}."),
    ),
}
