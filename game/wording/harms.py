"""What a worse move breaks. `causes.with_gaps` gives what these sentences may speak of.

`{card}` is the card that was moved, and `{pile}` or `{played_foundation}` is where it went.
"""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..advisor.explaining.flaws import Flaw
from ..engine import PILES
from .names import Details


def on_pile(cause: Details) -> list[str]:
    """What parking the card breaks, the fullest wording first. They suit any tense."""
    parked, count = cause["parked"], cause["count"]
    match flaw := Flaw(cause["flaw"]):
        case Flaw.LOCKS:
            return _locks_on_pile(cause)
        case Flaw.NO_FIT_LOCKS:
            # Translators: "no fit" is what that pile's chip shows.
            return [_("On pile {pile}, the {card} has no fit, and locks the piles.")]
        case Flaw.NO_FIT:
            # Translators: "no fit" is what that pile's chip shows. "It" is the card.
            return [_("On pile {pile}, the {card} has no fit: any mark for it would clash.")]
        case Flaw.WIDER_GAP:
            return [
                _(
                    "On pile {pile}, the {card} has gap {gap}, "
                    "but on pile {better_pile} only gap {better_gap}."
                )
            ]
        case Flaw.CLASHES if count == 1:
            return [_("On pile {pile}, the {card} clashes with the mark on the {other_card}.")]
        case Flaw.CLASHES:
            named = _("On pile {pile}, the {card} clashes with the marks on the {ranks}.")
            counted = ngettext(
                "On pile {pile}, the {card} clashes with the mark on {count} card.",
                "On pile {pile}, the {card} clashes with the marks on these {count} cards.",
                count,
            )
            return [named, counted] if cause["ranks"] else [counted]
        case Flaw.NO_PLACE:
            return [
                # Translators: "the next" is one that may be turned from the stock.
                _(
                    "On pile {pile}, the {card} leaves the next {coming} "
                    "nowhere to go without a lock."
                )
            ]
        case Flaw.COVERS_PLAY if cause["step"]:
            return [
                _(
                    "On pile {pile}, the {card} covers the {covered_card}, "
                    "which is ready for {foundation}."
                )
            ]
        case Flaw.COVERS_PLAY:
            return [
                _(
                    "On pile {pile}, the {card} covers the {covered_card}, "
                    "which can go home this turn."
                )
            ]
        case Flaw.MISSES_OPENING if cause["better_pile"] >= 0:
            named = _(
                "On pile {pile}, the {card} misses a better place: "
                "pile {better_pile}, once the {other_card} is home."
            )
            counted = ngettext(
                "On pile {pile}, the {card} misses a better place: "
                "pile {better_pile}, once {count} card is home.",
                "On pile {pile}, the {card} misses a better place: "
                "pile {better_pile}, once these {count} cards are home.",
                count,
            )
            return [named, counted] if count == 1 else [counted]
        case Flaw.MISSES_OPENING:
            named = _(
                "On pile {pile}, the {card} misses a better place: "
                "{better_foundation}, once the {other_card} is home."
            )
            counted = ngettext(
                "On pile {pile}, the {card} misses a better place: "
                "{better_foundation}, once {count} card is home.",
                "On pile {pile}, the {card} misses a better place: "
                "{better_foundation}, once these {count} cards are home.",
                count,
            )
            return [named, counted] if count == 1 else [counted]
        case Flaw.PARKS_PLAYABLE:
            return [
                # Translators: "it" is the card.
                _(
                    "On pile {pile}, the {card} takes up room, "
                    "though {better_foundation} is ready for it."
                )
            ]
        case Flaw.BURIES if count == 1:
            # Translators: {card} is a king.
            return [
                _("On pile {pile}, the {card} buries the {covered_card}, and kings go home last.")
            ]
        case Flaw.BURIES:
            # Translators: {card} is a king.
            buried = ngettext(
                "On pile {pile}, the {card} buries {count} card, and kings go home last.",
                "On pile {pile}, the {card} buries {count} cards, and kings go home last.",
                count,
            )
            return [buried]
        case Flaw.LAST_EMPTY | Flaw.COVERS_KINGS if _is_on_kings_pile(cause):
            return [
                _(
                    "On pile {pile}, the {card} blocks the pile kept for kings, "
                    "with a king still to come."
                )
            ]
        case Flaw.LAST_EMPTY if cause["coming"]:
            return [
                _(
                    "On pile {pile}, the {card} uses up the last empty pile, "
                    "with a king still to come."
                )
            ]
        case Flaw.LAST_EMPTY:
            return [_("On pile {pile}, the {card} uses up the last empty pile.")]
        case Flaw.COVERS_KINGS:
            return [_("On pile {pile}, the {card} leaves the next king no pile of its own.")]
        case Flaw.COVERS_SOONER if cause["step"]:
            return [
                _(
                    "On pile {pile}, the {card} covers the {covered_card}, "
                    "which {foundation} needs sooner."
                )
            ]
        case Flaw.COVERS_SOONER if parked[0][1] == len(cause["piles"][parked[0][0]]) - 1:
            return [
                _(
                    "On pile {pile}, the {card} covers the {covered_card}, "
                    "which is better left on top."
                )
            ]
        case Flaw.COVERS_SOONER:
            return [
                # Translators: "it" is {card}.
                _(
                    "On pile {pile}, the {card} covers the {covered_card}, "
                    "which should go home before it."
                )
            ]
        case Flaw.SPENDS_EMPTY:
            # Translators: "it" is the card.
            return [_("On pile {pile}, the {card} uses up an empty pile that it does not need.")]
        case Flaw.LOSES_JOB if not parked:
            return [
                _("On pile {pile}, the {card} can never reach {foundation}, its best foundation.")
            ]
        case Flaw.LOSES_JOB:
            return [
                # Translators: {other_card} can then no longer go to that foundation.
                _(
                    "On pile {pile}, the {card} keeps the {other_card} from {foundation}, "
                    "that card's best foundation."
                ),
                # Translators: {other_card} can then no longer go to that foundation.
                _("On pile {pile}, the {card} keeps the {other_card} from {foundation}."),
            ]
        case Flaw.MISSES_RUN | Flaw.MISSES_ORDER:
            # Translators: {card}, which is "it", would lie better on top of {other_card}.
            run = _(
                "On pile {pile}, the {card} misses the {other_card}, "
                "which {foundation} takes right after it."
            )
            # Translators: {card}, which is "it", would lie better on top of {other_card}.
            order = _(
                "On pile {pile}, the {card} misses the {other_card}, "
                "which {foundation} takes soon after it."
            )
            # Translators: {card} would lie better on top of {other_card}.
            briefly = _("On pile {pile}, the {card} misses the {other_card}.")
            return [run if flaw is Flaw.MISSES_RUN else order, briefly]
        case Flaw.CROWDS:
            return [_("On pile {pile}, the {card} spoils a place for any {coming} still to come.")]
        case Flaw.BLOCKS_CLEARING if parked[0][1]:
            return [
                _("On pile {pile}, the {card} blocks a pile that could soon be free for kings.")
            ]
        case Flaw.BLOCKS_CLEARING:
            return [_("On pile {pile}, the {card} blocks a pile that could soon be empty.")]
        case Flaw.BLOCKS_NEAREST if parked[0][1]:
            return [
                _(
                    "On pile {pile}, the {card} blocks the pile that is "
                    "closest to being free for kings."
                )
            ]
        case Flaw.BLOCKS_NEAREST:
            return [_("On pile {pile}, the {card} blocks the pile that is closest to being empty.")]
        case Flaw.MISSES_PLACE:
            return [
                # Translators: {card}, which is "it", would lie better on the other pile.
                _(
                    "On pile {pile}, the {card} misses pile {better_pile}, "
                    "where any {coming} could wait on it."
                )
            ]
    raise ValueError(f"{flaw} is no flaw of parking a card")


def at_home(cause: Details) -> list[str]:
    """What playing the card to a foundation breaks."""
    count = cause["count"]
    match flaw := Flaw(cause["flaw"]):
        case Flaw.LOCKS:
            return _locks_at_home(cause)
        case Flaw.STRANDS:
            return [
                _(
                    "On {played_foundation}, the {card} leaves the turned {turned_rank} "
                    "nowhere to go without a lock."
                )
            ]
        case Flaw.IGNORES_MARK:
            return [
                _(
                    "On {played_foundation}, the {card} goes against its mark, "
                    "which is {foundation}."
                )
            ]
        case Flaw.TAKES_MARKED:
            return [
                _("On {played_foundation}, the {card} takes the place marked for the {other_card}.")
            ]
        case Flaw.CLASHES if count == 1:
            return [
                _("On {played_foundation}, the {card} clashes with the mark on the {other_card}.")
            ]
        case Flaw.CLASHES:
            named = _("On {played_foundation}, the {card} clashes with the marks on the {ranks}.")
            counted = ngettext(
                "On {played_foundation}, the {card} clashes with the mark on {count} card.",
                "On {played_foundation}, the {card} clashes with the marks on these {count} cards.",
                count,
            )
            return [named, counted] if cause["ranks"] else [counted]
        case Flaw.NO_PLACE:
            return [
                # Translators: "the next" is one that may be turned from the stock.
                _(
                    "On {played_foundation}, the {card} leaves the next {coming} "
                    "nowhere to go without a lock."
                )
            ]
        case Flaw.MISSES_OPENING if cause["better_pile"] >= 0:
            named = _(
                "On {played_foundation}, the {card} misses a better place: "
                "pile {better_pile}, once the {other_card} is home."
            )
            counted = ngettext(
                "On {played_foundation}, the {card} misses a better place: "
                "pile {better_pile}, once {count} card is home.",
                "On {played_foundation}, the {card} misses a better place: "
                "pile {better_pile}, once these {count} cards are home.",
                count,
            )
            return [named, counted] if count == 1 else [counted]
        case Flaw.MISSES_OPENING:
            named = _(
                "On {played_foundation}, the {card} misses a better place: "
                "{better_foundation}, once the {other_card} is home."
            )
            counted = ngettext(
                "On {played_foundation}, the {card} misses a better place: "
                "{better_foundation}, once {count} card is home.",
                "On {played_foundation}, the {card} misses a better place: "
                "{better_foundation}, once these {count} cards are home.",
                count,
            )
            return [named, counted] if count == 1 else [counted]
        case Flaw.NO_FOLLOWER:
            return [
                _(
                    "On {played_foundation}, the {card} leaves the {other_card} "
                    "waiting for {foundation}."
                )
            ]
        case Flaw.TAKES_PLACE:
            return [
                _("On {played_foundation}, the {card} takes a place that the {other_card} needs.")
            ]
        case Flaw.TOO_SOON:
            return [
                _(
                    "On {played_foundation}, the {card} takes a place better "
                    "kept for another {rank}."
                )
            ]
    raise ValueError(f"{flaw} is no flaw of playing a card home")


def _is_on_kings_pile(cause: Details) -> bool:
    """Whether the card went to the last pile, which had only kings, with another to come."""
    piles = cause["piles"]
    is_due = cause["flaw"] == Flaw.COVERS_KINGS or bool(cause["coming"])
    return is_due and cause["played"][1] == PILES[len(piles) - 1] and not piles[-1].strip("K")


def _locks_on_pile(cause: Details) -> list[str]:
    """A parked card that locks the piles is always one of those to blame."""
    if cause["blamed_count"] == 2:
        return [
            # Translators: "it" is {card} both times.
            _(
                "On pile {pile}, the {card} locks the piles: "
                "it waits for the {covered_card} under it."
            )
        ]
    # Translators: the list begins with the card just parked.
    named = _("On pile {pile}, the {card} locks the piles: the {blamed_ranks} wait for each other.")
    counted = ngettext(
        "On pile {pile}, the {card} locks the piles: {blamed_count} card waits for itself.",
        "On pile {pile}, the {card} locks the piles: "
        "these {blamed_count} cards wait for each other.",
        cause["blamed_count"],
    )
    return [named, counted] if cause["ranks"] else [counted]


def _locks_at_home(cause: Details) -> list[str]:
    # Translators: "it" is {upper_card}.
    pair = _(
        "On {played_foundation}, the {card} locks the piles: "
        "the {upper_card} waits for the {covered_card} under it."
    )
    named = _(
        "On {played_foundation}, the {card} locks the piles: the {ranks} wait for each other."
    )
    counted = ngettext(
        "On {played_foundation}, the {card} locks the piles: {count} card waits for itself.",
        "On {played_foundation}, the {card} locks the piles: "
        "these {count} cards wait for each other.",
        cause["count"],
    )
    if cause["count"] == 2:
        return [pair, counted]
    return [named, counted] if cause["ranks"] else [counted]
