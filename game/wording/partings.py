"""Where two games part. No pile is named, because its letter may differ between the games.

A fact with `you` is about the reader. A player's other facts have a `name`, empty for a guest.
"""

from collections.abc import Callable

from django.utils.translation import gettext_lazy as _

from .names import Details, Message, fill
from .sentences import Sentences


def name_of(fact: Details) -> str:
    """As a label."""
    return str(_("You") if fact["you"] else fact["name"] or _("Guest"))


def _by_reader(yours: Message, others: Message) -> Callable[[Details], str]:
    def sentence(fact: Details) -> str:
        # Isolated, so that a name in a right-to-left script cannot turn the sentence around.
        name = fact.get("name") and f"\u2068{fact['name']}\u2069"
        return fill(yours if fact["you"] else others, fact, name=name or _("Guest"))

    return sentence


SENTENCES: Sentences = {
    "part_at_card": _by_reader(
        # Translators: two players' games of one deal. {count} is the card's place in the stock.
        _("Your games first differ at card {count}, the {rank}."),
        # Translators: {count} is the card's place in the stock.
        _("These games first differ at card {count}, the {rank}."),
    ),
    "part_before_card": _by_reader(
        _("Your games first differ just before card {count}."),
        _("These games first differ just before card {count}."),
    ),
    "part_after_stock": _by_reader(
        _("Your games differ only after the last card."),
        _("These games differ only after the last card."),
    ),
    "never_part": _by_reader(
        _("You both made the same choices, from start to finish."),
        _("Both games made the same choices, from start to finish."),
    ),
    "never_begun": _("Both games ended before the first move."),
    "sent_home": _by_reader(
        # Translators: "it" is the card that the sentence before has named.
        _("You sent it home."),
        # Translators: "it" is the card that the sentence before has named.
        _("{name} sent it home."),
    ),
    "sent_to": _by_reader(
        # Translators: "it" is the card that the sentence before has named.
        _("You sent it home to {foundation}."),
        # Translators: "it" is the card that the sentence before has named.
        _("{name} sent it home to {foundation}."),
    ),
    "parked_on": _by_reader(
        # Translators: "it" is the card that the sentence before has named.
        _("You parked it on the {rank}."),
        # Translators: "it" is the card that the sentence before has named.
        _("{name} parked it on the {rank}."),
    ),
    "parked_on_twin": _by_reader(
        # Translators: "it" is the card that the sentence before has named.
        _("You parked it on another {rank}."),
        # Translators: "it" is the card that the sentence before has named.
        _("{name} parked it on another {rank}."),
    ),
    "parked_alone": _by_reader(
        # Translators: "it" is the card that the sentence before has named.
        _("You parked it on an empty pile."),
        # Translators: "it" is the card that the sentence before has named.
        _("{name} parked it on an empty pile."),
    ),
    "parked_for_kings": _by_reader(
        # Translators: "it" is the card that the sentence before has named.
        _("You parked it on the kings' pile."),
        # Translators: "it" is the card that the sentence before has named.
        _("{name} parked it on the kings' pile."),
    ),
    "gave_up": _by_reader(_("You resigned here."), _("{name} resigned here.")),
    "time_ran_out": _by_reader(_("You ran out of time here."), _("{name} ran out of time here.")),
    "played_off": _by_reader(
        _("You sent a parked {rank} home to {foundation}."),
        _("{name} sent a parked {rank} home to {foundation}."),
    ),
    # Translators: the player left that card on its pile, though it could have gone home.
    "held_back": _by_reader(_("You held the {rank} back."), _("{name} held the {rank} back.")),
    "took_one": _by_reader(
        _("You sent the {rank} home from one pile."),
        _("{name} sent the {rank} home from one pile."),
    ),
    "took_another": _by_reader(
        _("You took the {rank} from another pile."), _("{name} took the {rank} from another pile.")
    ),
}
