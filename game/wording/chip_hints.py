"""Hints for a table that draws chips. One that goes against the star or Home says why."""

from django.utils.translation import gettext_lazy as _

from ..advisor.explaining.flaws import Flaw
from ..engine import PILES
from . import moves
from .causes import with_gaps
from .names import Details, Message, fill
from .sentences import Sentences, fitting, joined

_BLOCKS = _("Following the star would block a pile that is close to clearing.")
# Translators: follows "Put the 7 on pile B." "That" is this move, and "it" is that card.
_IN_ORDER = _("That beats the star: {foundation} takes it, and soon the {covered_card} under it.")
# A flaw that a move by the table cannot have is left out.
_HARMS_OF_STAR: dict[str, Message] = {
    # Translators: to follow the star is to park the card on the pile whose chip has a star.
    Flaw.NO_PLACE: _("After following the star, the next {coming} would lock the piles."),
    Flaw.BURIES: _("Following the star would bury more cards under a king."),
    Flaw.LAST_EMPTY: _("Following the star would use up the last empty pile."),
    Flaw.COVERS_KINGS: _("Following the star would leave the next king no pile of its own."),
    Flaw.SPENDS_EMPTY: _("Following the star would use up an empty pile."),
    Flaw.MISSES_RUN: _IN_ORDER,
    Flaw.MISSES_ORDER: _IN_ORDER,
    Flaw.CROWDS: _("Following the star would spoil a place for any {coming}."),
    Flaw.BLOCKS_CLEARING: _BLOCKS,
    Flaw.BLOCKS_NEAREST: _BLOCKS,
    # Translators: "that" is the move just advised.
    Flaw.MISSES_PLACE: _("That leaves more room for any {coming} than following the star."),
    Flaw.PARKS_PLAYABLE: _("Following the star would take up room in the piles."),
}
_HARMS_OF_HOME: dict[str, Message] = {
    # Translators: it is the turned card that would go home.
    Flaw.NO_PLACE: _(
        "After going home to {home_foundation}, the next {coming} would lock the piles."
    ),
    # Translators: it is the turned card that would go home.
    Flaw.NO_FOLLOWER: _("Going home to {home_foundation} would leave the {other_card} waiting."),
    # Translators: it is the turned card that would go home.
    Flaw.TAKES_PLACE: _(
        "Going home to {home_foundation} would take a place that the {other_card} needs."
    ),
    # Translators: it is the turned card that would go home.
    Flaw.TOO_SOON: _(
        "Going home to {home_foundation} would take a place better kept for another {rank}."
    ),
}


def _shows_star(fact: Details) -> bool:
    return fact["shown"][1] in PILES


def _harm_of_star(cause: Details) -> Message | None:
    if cause["flaw"] == Flaw.COVERS_SOONER:
        if cause["step"]:
            return _(
                "Following the star would cover the {covered_card}, "
                "which {foundation} needs sooner."
            )
        return _("Following the star would cover the {covered_card}, which is better left free.")
    if cause["flaw"] == Flaw.LOSES_JOB:
        if cause["parked"]:
            # Translators: that card could then no longer go to the foundation.
            return _("Following the star would keep the {other_card} from {foundation}.")
        # Translators: "it" is the turned card, which could then no longer go to the foundation.
        return _("Following the star would keep it from {foundation}, where it is best.")
    return _HARMS_OF_STAR.get(cause["flaw"])


def _wins_more(fact: Details) -> Message:
    if _shows_star(fact):
        # Translators: "that" is the move just advised.
        return _("That wins more often than following the star.")
    # Translators: "that" is the move just advised. It is the turned card that would go home.
    return _("That wins more often than going home to {home_foundation}.")


def _as_good(fact: Details) -> Message:
    if _shows_star(fact):
        return _("A close call: following the star is about as good.")
    # Translators: it is the turned card that would go home.
    return _("A close call: going home to {home_foundation} is about as good.")


def _against(fact: Details, *reasons: Message, gaps: Details | None = None) -> str:
    """The move, with its mark if there is room, and then the first of the reasons that fits."""
    gaps = {**(gaps or fact), "home_foundation": moves.places(fact["shown"])["foundation"]}
    leads = [moves.instruction(fact)]
    if fact["mark"]:
        park = _("Put the {rank} on pile {pile}, for {foundation}.")
        pile = moves.places(fact["move"])["pile"]
        leads.insert(0, fill(park, fact, pile=pile, foundation=fact["mark"] - 1))
    return fitting(*(joined(lead, fill(why, gaps)) for why in reasons for lead in leads))


def _table_errs(fact: Details) -> str:
    gaps = with_gaps(fact["cause"])
    harm = _harm_of_star(gaps) if _shows_star(fact) else _HARMS_OF_HOME.get(gaps["flaw"])
    return _against(fact, harm or _wins_more(fact), _wins_more(fact), gaps=gaps)


# Translators: follows "Put the 7 on pile B." "It" is that pile's chip. Either pile will do.
_SAME_GAP = _("It has gap {gap}, like the star: either will do.")

SENTENCES: Sentences = {
    # Translators: "for +2" means that the card is marked to go to +2 later.
    "starred": _(
        "Follow the star: put the {rank} on pile {pile}, for {foundation}, with gap {gap}."
    ),
    # Translators: "no fit" is what those piles' chips show.
    "only_fit": _(
        "Put the {rank} on pile {pile}, for {foundation}: every other pile shows no fit."
    ),
    # Translators: "it" is the card.
    "only_kings_pile": _(
        "Put the {rank} on pile {pile}, for {foundation}: only the pile kept for kings fits it."
    ),
    # Translators: {chip_foundation} is the mark that the pile's chip offers.
    "other_mark": _(
        "Put the {rank} on pile {pile}, but for {foundation}: "
        "that mark wins more often than {chip_foundation}."
    ),
    "same_gap": lambda fact: _against(fact, _SAME_GAP),
    "as_good": lambda fact: _against(fact, _as_good(fact)),
    "home_can_wait": lambda fact: _against(
        fact, _("A close call: {foundation} can wait for another {rank}.")
    ),
    "wins_more": lambda fact: _against(fact, _wins_more(fact)),
    "table_errs": _table_errs,
}
