"""A hint is a move with its reason, or else the move alone and one aside of at most 11 words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from .names import Details, Sentences, card_on, fill, listed, piles_card, plural, ranks_named

_PLACES_IN_LINE = (
    _("next"), _("second"), _("third"), _("fourth"), _("fifth"), _("sixth"),
    _("seventh"), _("eighth"), _("ninth"), _("tenth"), _("eleventh"), _("twelfth"),
)  # fmt: skip
# By whether cards come between the two, and whether the covered one needs a word to tell it apart.
_UNWINDS = {
    (False, False): _(
        "Put the {rank} on pile {pile}: "
        "{foundation} needs it just before the {card}, so they come off in order."
    ),
    (False, True): _(
        "Put the {rank} on pile {pile}: "
        "{foundation} needs it just before the {card}, so they leave in order."
    ),
    (True, False): _(
        "Put the {rank} on pile {pile}: "
        "{foundation} needs it before the {card}, so they come off in order."
    ),
    (True, True): _(
        "Put the {rank} on pile {pile}: "
        "{foundation} needs it before the {card}, so they leave in order."
    ),
}


def _unwinds(fact: Details) -> str:
    return fill(_UNWINDS[bool(fact["between"]), bool(fact["card"][1])], fact)


def _uncovers(fact: Details) -> str:
    message = _(
        "Play the {rank} from pile {pile} to {foundation}: "
        "that uncovers {uncovered}, {place} in line for {uncovered_foundation}."
    )
    which = _("another {rank}") if fact["uncovered_rank"] == fact["rank"] else _("the {rank}")
    uncovered = fill(which, rank=fact["uncovered_rank"])
    # Digits would read as ranks.
    return fill(message, fact, uncovered=uncovered, place=_PLACES_IN_LINE[fact["distance"]])


def _keeps_pile_empty(fact: Details) -> str:
    message = ngettext(
        "That keeps pile {pile} empty for the last king to come.",
        "That keeps pile {pile} empty for the kings to come.",
        fact["kings"],
    )
    return fill(message, fact)


def _new_plan(fact: Details) -> str:
    changes = fact["changes"]
    first, count, ranks = changes[0], len(changes), [change["card"][0] for change in changes]
    if count == 1:
        card = (piles_card if first["card"][1] else card_on)(first["card"], first["pile"])
        return fill(_("New plan: {moved} is now for {foundation}."), first, moved=card)
    if any(change["has_twin"] for change in changes):
        return _told_apart(changes)
    if len(set(ranks)) == count <= 3:
        job = _("the {card} for {foundation}") if count == 2 else _("{card} for {foundation}")
        return fill(_("New plan: {jobs}."), jobs=", ".join(fill(job, each) for each in changes))
    if count == 2 and _is_a_swap_between_piles(*changes):
        message = _("New plan: the {ranks} on pile {pile} and pile {other_pile} swap.")
        return fill(message, first, ranks=plural(ranks[0]), other_pile=changes[1]["pile"])
    if len(set(ranks)) == 1:
        message = _("New plan: {number} {ranks} change foundations.")
        return fill(message, number=count, ranks=plural(ranks[0]))
    if len(set(ranks)) <= 5:
        return fill(_("New plan: {cards} change foundations."), cards=ranks_named(ranks))
    many = ngettext(
        "New plan: {count} card changes foundations.",
        "New plan: {count} cards change foundations.",
        count,
    )
    return fill(many, count=count)


def _told_apart(changes: list[Details]) -> str:
    """Ranks alone would not do. If their piles are too many words, the drawing has to."""
    if len(changes) == 2 and not any(change["card"][1] for change in changes):
        cards = listed([piles_card(change["card"], change["pile"]) for change in changes])
        return fill(_("New plan: {cards} change foundations."), cards=cards)
    message = ngettext(
        "New plan: this card changes foundations.",
        "New plan: these {count} cards change foundations.",
        len(changes),
    )
    return fill(message, count=len(changes))


def _is_a_swap_between_piles(one: Details, other: Details) -> bool:
    swapped = (one["was"], one["foundation"]) == (other["foundation"], other["was"])
    return swapped and one["pile"] != other["pile"]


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
    "leave_to": _("Leave {foundation} to the {card} on pile {pile}."),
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
