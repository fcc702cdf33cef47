"""A hint is a move with its reason, or else the move alone and one aside of at most 11 words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from .names import Details, Sentences, card_on, fill, plural


def _unwinds(fact: Details) -> str:
    if fact["between"]:
        message = _(
            "Put the {rank} on pile {pile}: "
            "{foundation} needs it before the {card}, so they come off in order."
        )
    else:
        message = _(
            "Put the {rank} on pile {pile}: "
            "{foundation} needs it just before the {card}, so they come off in order."
        )
    return fill(message, fact)


def _uncovers(fact: Details) -> str:
    if fact["distance"]:
        message = _(
            "Play the {rank} from pile {pile} to {foundation}: "
            "that uncovers {uncovered}, which is meant for {uncovered_foundation}."
        )
    else:
        message = _(
            "Play the {rank} from pile {pile} to {foundation}: "
            "that uncovers {uncovered}, which {uncovered_foundation} needs next."
        )
    which = _("another {rank}") if fact["uncovered_rank"] == fact["rank"] else _("the {rank}")
    return fill(message, fact, uncovered=fill(which, rank=fact["uncovered_rank"]))


def _keeps_pile_empty(fact: Details) -> str:
    message = ngettext(
        "That keeps pile {pile} empty for the last king to come.",
        "That keeps pile {pile} empty for the kings to come.",
        fact["kings"],
    )
    return fill(message, fact)


def _new_plan(fact: Details) -> str:
    """The cards are highlighted with their new marks, so many need not be named."""
    first, *others = changes = fact["changes"]
    if not others:
        moved = card_on(first["card"], first["pile"])
        return fill(_("New plan: {moved} is now for {foundation}."), first, moved=moved)
    if others[1:]:
        message = ngettext(
            "New plan: {number} card gets a new mark.",
            "New plan: {number} cards get new marks.",
            len(changes),
        )
        return fill(message, number=len(changes))
    (second,) = others
    rank, other_rank = first["card"][0], second["card"][0]
    is_swap = (first["was"], first["foundation"]) == (second["foundation"], second["was"])
    if rank == other_rank and is_swap:
        return fill(_("New plan: two {ranks} swap marks."), ranks=plural(rank))
    if rank == other_rank:
        return fill(_("New plan: two {ranks} get new marks."), ranks=plural(rank))
    each = _("New plan: {a_rank} goes to {foundation}, {a_other_rank} to {other_foundation}.")
    other = {"other_rank": other_rank, "other_foundation": second["foundation"]}
    return fill(each, first, rank=rank, **other)


def _leave_to(fact: Details) -> str:
    other = card_on(fact["card"], fact["pile"])
    return fill(_("Leave {foundation} to {other}."), fact, other=other)


SENTENCES: Sentences = {
    # Why the turned card is parked there.
    "king_at_bottom": _(
        "Put the {rank} on pile {pile}: kings go home last, so they belong at the bottom."
    ),
    "king_on_kings": _(
        "Put the {rank} on pile {pile}: kings go home last, and there it covers only kings."
    ),
    "starts_pile": _(
        "Put the {rank} on pile {pile}, for {foundation}: there it covers nothing while it waits."
    ),
    "unwinds": _unwinds,
    "covers_king": _(
        "Put the {rank} on pile {pile}, for {foundation}: "
        "kings go home last, so the king there can wait."
    ),
    "needed_sooner": _(
        "Put the {rank} on pile {pile}: "
        "{foundation} needs it sooner than {covered_foundation} needs the {card} under it."
    ),
    "leaves_first": _(
        "Put the {rank} on pile {pile}: {foundation} can reach it without any card that it covers."
    ),
    # Why a card goes home.
    "straight_home": _(
        "Play the {rank} to {foundation}: "
        "it takes no room in the piles, and earns {points} extra points."
    ),
    "lets_follow": _("Play the {rank} to {foundation}: then the {card} on pile {pile} can follow."),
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
    "park": _("Put the {rank} on pile {pile}, for {foundation}."),
    "keep_for": _("Keep the {card} on pile {pile} for {kept_foundation}, not {foundation}."),
    "leave_to": _leave_to,
    "wait_for_another": _("Let {foundation} wait for another {rank}, still to come."),
    "can_wait": _("Waiting leaves open which {rank} goes to {foundation}."),
    "keeps_pile_empty": _keeps_pile_empty,
    "new_plan": _new_plan,
    "played_elsewhere": _("New plan: it was meant for {foundation}."),
    # Where no way to win is found.
    "piles_locked": _("The piles are locked."),
    "no_safe_place": _("Wherever the {rank} goes, the piles will lock."),
    "not_proved": _("No plan found; a loss is not proved."),
}
