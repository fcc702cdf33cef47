"""A hint is a move with its reason, or else the move alone and one aside of at most 11 words."""

from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from .names import Details, Message, fill
from .sentences import Sentences


def _with_card(message: Message, fact: Details) -> str:
    """A fact's `card` is a rank, and whether its pile has another."""
    return fill(message, fact, other_rank=fact["card"][0])


def _naming_card(message: Message) -> Callable[[Details], str]:
    return partial(_with_card, message)


def _unwinds(fact: Details) -> str:
    if fact["between"]:
        # Translators: "it" is {rank}, which will lie on {other_rank}. Both then go home in turn.
        message = _(
            "Put the {rank} on pile {pile}: "
            "{foundation} needs it before the {other_rank}, so they come off in order."
        )
    else:
        # Translators: "it" is {rank}, which will lie on {other_rank}. Both then go home in turn.
        message = _(
            "Put the {rank} on pile {pile}: "
            "{foundation} needs it just before the {other_rank}, so they come off in order."
        )
    return _with_card(message, fact)


def _straight_home(fact: Details) -> str:
    # Translators: "it" is the card.
    message = ngettext(
        "Play the {rank} to {foundation}: "
        "it takes no room in the piles, and earns {points} extra point.",
        "Play the {rank} to {foundation}: "
        "it takes no room in the piles, and earns {points} extra points.",
        fact["points"],
    )
    return fill(message, fact)


def _uncovers(fact: Details) -> str:
    is_twin = fact["uncovered_rank"] == fact["rank"]
    if fact["distance"] and is_twin:
        message = _(
            "Play the {rank} from pile {pile} to {foundation}: "
            "that uncovers another {uncovered_rank}, which is meant for {uncovered_foundation}."
        )
    elif fact["distance"]:
        message = _(
            "Play the {rank} from pile {pile} to {foundation}: "
            "that uncovers the {uncovered_rank}, which is meant for {uncovered_foundation}."
        )
    elif is_twin:
        message = _(
            "Play the {rank} from pile {pile} to {foundation}: "
            "that uncovers another {uncovered_rank}, which {uncovered_foundation} needs next."
        )
    else:
        message = _(
            "Play the {rank} from pile {pile} to {foundation}: "
            "that uncovers the {uncovered_rank}, which {uncovered_foundation} needs next."
        )
    return fill(message, fact)


def _keeps_pile_empty(fact: Details) -> str:
    if fact["kings"] == 1:
        # Translators: "that" is the move just advised.
        return fill(_("That keeps pile {pile} empty for the last king to come."), fact)
    # Translators: "that" is the move just advised.
    return fill(_("That keeps pile {pile} empty for the kings to come."), fact)


def _new_plan(fact: Details) -> str:
    """The cards are highlighted with their new marks, so many need not be named."""
    first, *others = changes = fact["changes"]
    rank, has_twin = first["card"]
    if not others and has_twin:
        # Translators: the pile has several cards of that rank. One of them gets a new mark.
        message = _("New plan: one {rank} on pile {pile} is now for {foundation}.")
        return fill(message, first, rank=rank)
    if not others:
        # Translators: the card gets a new mark.
        message = _("New plan: the {rank} on pile {pile} is now for {foundation}.")
        return fill(message, first, rank=rank)
    second, *more = others
    if not more and rank != (other_rank := second["card"][0]):
        # Translators: two parked cards get new marks. They go there later.
        message = _(
            "New plan: one {rank} goes to {foundation}, one {other_rank} to {other_foundation}."
        )
        other = {"other_rank": other_rank, "other_foundation": second["foundation"]}
        return fill(message, first, rank=rank, **other)
    if not more and (first["was"], first["foundation"]) == (second["foundation"], second["was"]):
        # Translators: "another" is a card of the same rank.
        return fill(_("New plan: one {rank} swaps marks with another."), rank=rank)
    counted = ngettext(
        "New plan: {count} card gets a new mark.",
        "New plan: {count} cards get new marks.",
        len(changes),
    )
    return fill(counted, count=len(changes))


def _leave_to(fact: Details) -> str:
    rank, has_twin = fact["card"]
    if has_twin:
        # Translators: keep the foundation's next place for that card. Its pile has several such.
        return fill(_("Leave {foundation} to one {rank} on pile {pile}."), fact, rank=rank)
    # Translators: keep the foundation's next place for that card.
    return fill(_("Leave {foundation} to the {rank} on pile {pile}."), fact, rank=rank)


SENTENCES: Sentences = {
    # Why the turned card is parked there.
    # Translators: {rank} is a king.
    "king_at_bottom": _(
        "Put the {rank} on pile {pile}: kings go home last, so they belong at the bottom."
    ),
    # Translators: {rank} is a king, and is "it".
    "king_on_kings": _(
        "Put the {rank} on pile {pile}: kings go home last, and there it covers only kings."
    ),
    # Translators: "it" is the card. "For +2" means that it is marked to go to +2 later.
    "starts_pile": _(
        "Put the {rank} on pile {pile}, for {foundation}: there it covers nothing while it waits."
    ),
    "unwinds": _unwinds,
    # Translators: "the king there" is the one that the card will cover.
    "covers_king": _(
        "Put the {rank} on pile {pile}, for {foundation}: "
        "kings go home last, so the king there can wait."
    ),
    "needed_sooner": _naming_card(
        # Translators: "it" is {rank} both times.
        _(
            "Put the {rank} on pile {pile}: "
            "{foundation} needs it sooner than {covered_foundation} "
            "needs the {other_rank} under it."
        )
    ),
    # Translators: "it" is the card. The foundation needs none of the cards under it first.
    "leaves_first": _(
        "Put the {rank} on pile {pile}: {foundation} can reach it without any card that it covers."
    ),
    # Why a card goes home.
    "straight_home": _straight_home,
    "lets_follow": _naming_card(
        # Translators: follow it to the same foundation.
        _("Play the {rank} to {foundation}: then the {other_rank} on pile {pile} can follow.")
    ),
    # Translators: "it" is {rank}, and both go to the same foundation.
    "opens_the_way": _(
        "Play the {rank} from pile {pile} to {foundation}: "
        "then the turned {turned_rank} can follow it."
    ),
    "empties_pile": _(
        "Play the {rank} from pile {pile} to {foundation}: "
        "that empties the pile, which can then take any card."
    ),
    "clears_pile": _("Play the {rank} from pile {pile} to {foundation}: that clears the pile."),
    "uncovers": _uncovers,
    # Asides, and the parking that one may follow.
    # Translators: "for +2" means that the card is marked to go to +2 later.
    "park": _("Put the {rank} on pile {pile}, for {foundation}."),
    "keep_for": _naming_card(
        _("Keep the {other_rank} on pile {pile} for {kept_foundation}, not {foundation}.")
    ),
    "leave_to": _leave_to,
    "wait_for_another": _("Let {foundation} wait for another {rank}, still to come."),
    # Translators: by not playing one now, you can choose later which card of that rank goes.
    "can_wait": _("Waiting leaves open which {rank} goes to {foundation}."),
    "keeps_pile_empty": _keeps_pile_empty,
    "new_plan": _new_plan,
    # Translators: "it" is the card just advised, which now goes to another foundation.
    "played_elsewhere": _("New plan: it was meant for {foundation}."),
    # Where no way to win is found.
    # Translators: their cards can never all go home.
    "piles_locked": _("The piles are locked."),
    "no_safe_place": _("Wherever the {rank} goes, the piles will lock."),
    # Translators: the advisor found no way to win, but there may be one.
    "not_proved": _("No plan found; a loss is not proved."),
}
