"""Hints for a table that draws chips. One that goes against the star or Home says why."""

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from ..advisor.explaining.flaws import Flaw
from ..engine import PILES
from . import moves
from .causes import with_gaps
from .names import Details, Message, Sentences, fill, fitting

_BLOCKS = _("{shown} would block a pile that is close to clearing.")
_IN_ORDER = _("That beats the star: {foundation} takes it, and soon {covered} under it.")
# A flaw that a move by the table cannot have is left out.
_HARMS: dict[str, Message] = {
    Flaw.NO_PLACE: _("After {shown}, {any_coming} would lock the piles."),
    Flaw.BURIES: _("{shown} would bury more cards under a king."),
    Flaw.LAST_EMPTY: _("{shown} would use up the last empty pile."),
    Flaw.COVERS_KINGS: _("{shown} would leave the next king no pile of its own."),
    Flaw.SPENDS_EMPTY: _("{shown} would use up an empty pile."),
    Flaw.MISSES_RUN: _IN_ORDER,
    Flaw.MISSES_ORDER: _IN_ORDER,
    Flaw.CROWDS: _("{shown} would spoil a place for {any_coming}."),
    Flaw.BLOCKS_CLEARING: _BLOCKS,
    Flaw.BLOCKS_NEAREST: _BLOCKS,
    Flaw.MISSES_PLACE: _("That leaves more room for {any_coming} than {shown}."),
    Flaw.NO_FOLLOWER: _("{shown} would leave {other} waiting."),
    Flaw.TAKES_PLACE: _("{shown} would take a place that {other} needs."),
    Flaw.TOO_SOON: _("{shown} would take a place better kept for another {rank}."),
    Flaw.PARKS_PLAYABLE: _("{shown} would take up room in the piles."),
}
_WINS_MORE = _("That wins more often than {shown}.")


def _harm(cause: Details) -> Message:
    if cause["flaw"] == Flaw.COVERS_SOONER:
        if cause["step"]:
            return _("{shown} would cover {covered}, which {foundation} needs sooner.")
        return _("{shown} would cover {covered}, which is better left free.")
    if cause["flaw"] == Flaw.LOSES_JOB:
        if cause["parked"]:
            return _("{shown} would keep {other} from {foundation}.")
        return _("{shown} would keep it from {foundation}, where it is best.")
    return _HARMS.get(cause["flaw"], _WINS_MORE)


def _against(fact: Details, *reasons: Message, gaps: Details | None = None) -> str:
    """The move, with its mark if there is room, and then the first of the reasons that fits."""
    shown = (
        _("following the star") if fact["shown"][1] in PILES else _("going home to {foundation}")
    )
    gaps = {**(gaps or fact), "shown": fill(shown, moves.places(fact["shown"]))}
    leads = [moves.instruction(fact)]
    if fact["mark"]:
        park = _("Put the {rank} on pile {pile}, for {foundation}.")
        pile = moves.places(fact["move"])["pile"]
        leads.insert(0, fill(park, fact, pile=pile, foundation=fact["mark"] - 1))
    return fitting(*(f"{lead} {capfirst(fill(why, gaps))}" for why in reasons for lead in leads))


def _table_errs(fact: Details) -> str:
    gaps = with_gaps(fact["cause"])
    return _against(fact, _harm(gaps), _WINS_MORE, gaps=gaps)


SENTENCES: Sentences = {
    "starred": _(
        "Follow the star: put the {rank} on pile {pile}, for {foundation}, with gap {gap}."
    ),
    "only_fit": _(
        "Put the {rank} on pile {pile}, for {foundation}: every other pile shows no fit."
    ),
    "only_kings_pile": _(
        "Put the {rank} on pile {pile}, for {foundation}: only the pile kept for kings fits it."
    ),
    "other_mark": _(
        "Put the {rank} on pile {pile}, but for {foundation}: "
        "that mark wins more often than {chip_foundation}."
    ),
    "same_gap": lambda fact: _against(fact, _("It has gap {gap}, like the star: either will do.")),
    "as_good": lambda fact: _against(fact, _("A close call: {shown} is about as good.")),
    "home_can_wait": lambda fact: _against(
        fact, _("A close call: {foundation} can wait for another {rank}.")
    ),
    "wins_more": lambda fact: _against(fact, _WINS_MORE),
    "table_errs": _table_errs,
}
