"""Why a move is worse than another. The facts are those of a `Cause`.

`{card}` is the card that was moved, and `{pile}` or `{played_foundation}` is where it went.
"""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..advisor.explaining.flaws import Flaw
from ..engine import PILES, STOCK
from . import harms, moves
from .labels import card_at, covered_card, turned_card
from .names import Details, fill
from .sentences import Sentences, fitting, joined


def _gain(cause: Details) -> str:
    """What the better move achieves. It follows that move's instruction."""
    match Flaw(cause["flaw"]):
        case Flaw.LOCKS | Flaw.NO_FIT_LOCKS:
            # Translators: this and the next messages follow advice such as "Put the 7 on pile B."
            return _("The piles can still clear.")
        case Flaw.NO_FIT:
            # Translators: follows "Put the 7 on pile B." "It" is that card.
            return _("It fits there.")
        case Flaw.WIDER_GAP:
            # Translators: follows "Put the 7 on pile B." The gap is that card's.
            return _("Its gap is smaller there.")
        case Flaw.STRANDS:
            return _("The turned card still has a place.")
        case Flaw.NO_PLACE:
            return fill(_("The next {rank} still has a place."), rank=cause["coming"][0])
        case Flaw.IGNORES_MARK | Flaw.TAKES_MARKED | Flaw.CLASHES:
            return _("All the marks still work.")
        case Flaw.COVERS_PLAY | Flaw.MISSES_OPENING:
            # Translators: "that" is the move just advised.
            return _("That makes way for the turned card.")
        case Flaw.PARKS_PLAYABLE:
            # Translators: follows "Play the 7 to +2." "It" is that card.
            return _("It covers nothing there.")
        case Flaw.BURIES if fewer := cause["counts"][1]:
            # Translators: follows "Put the king on pile B." "It" is that king.
            some = ngettext("It buries only {count} card.", "It buries only {count} cards.", fewer)
            return fill(some, count=fewer)
        case Flaw.BURIES:
            # Translators: follows "Put the king on pile B." "It" is that king.
            return _("It buries nothing.")
        case Flaw.LAST_EMPTY | Flaw.SPENDS_EMPTY:
            return _("Pile {pile} stays empty.")
        case Flaw.COVERS_KINGS:
            return _("Pile {pile} stays free for kings.")
        case Flaw.COVERS_SOONER:
            # Translators: follows "Put the 7 on pile B." "It" is that card.
            return _("The {other_card} need not wait for it.")
        case Flaw.LOSES_JOB if cause["parked"]:
            return _("The {other_card} can still reach {foundation}.")
        case Flaw.LOSES_JOB:
            # Translators: follows "Put the 7 on pile B." "It" is that card.
            return _("It can still reach {foundation}.")
        case Flaw.MISSES_RUN | Flaw.MISSES_ORDER:
            # Translators: the card just parked and the one under it go home one after the other.
            return _("The two come off in order.")
        case Flaw.CROWDS:
            return _("Pile {pile} stays open for any {coming}.")
        case Flaw.BLOCKS_CLEARING | Flaw.BLOCKS_NEAREST:
            # Translators: its cards can go on leaving for the foundations.
            return _("Pile {pile} can go on clearing.")
        case Flaw.MISSES_PLACE:
            return _("The next {coming} then has a better place.")
        case Flaw.NO_FOLLOWER:
            # Translators: follow the advised card to the same foundation.
            return _("Then the {other_card} can follow.")
        case Flaw.TAKES_PLACE | Flaw.TOO_SOON if cause["better"][1] == cause["played"][1]:
            return _("The other {rank} can wait.")
        case Flaw.TAKES_PLACE | Flaw.TOO_SOON:
            return _("{played_foundation} stays open.")


def with_gaps(cause: Details) -> dict[str, Any]:
    """The cause, and all that its sentences may speak of."""
    piles, played = cause["piles"], cause["played"]
    parked = [(pile, depth) for pile, depth in cause["cards"] if depth < len(piles[pile])]
    ranks = [piles[pile][depth] for pile, depth in parked]
    (rank,) = _ranks_moved(cause, [played])
    went = moves.places(played)
    every_copy = all("".join(piles).count(each) == ranks.count(each) for each in ranks)
    gaps = {
        "rank": rank,
        "card": turned_card(rank, has_twin=rank in ranks),
        "turned_rank": cause["turned"],
        "pile": went["pile"],
        "played_foundation": went["foundation"],
        **_prefixed("better", moves.places([cause["better"], *cause["then"]][-1])),
        "foundation": cause["step"] and cause["step"] - 1,
        "parked": parked,
        "count": len(parked),
        # Ranks alone name the cards only if no other parked card has one of them.
        "ranks": ranks if every_copy else [],
        "blamed_ranks": [rank, *ranks],
        "blamed_count": len(cause["cards"]),
    }
    if played[0] != STOCK:
        gaps["card"] = card_at(piles, (went["pile"], len(piles[went["pile"]]) - 1))
    if cause["flaw"] == Flaw.WIDER_GAP:
        gaps["gap"], gaps["better_gap"] = cause["counts"]
    if parked:
        gaps |= {
            "other_card": card_at(piles, parked[0]),
            "upper_card": card_at(piles, parked[-1]),
            "covered_card": covered_card(piles, parked[0]),
        }
    return {**cause, **gaps}


def _prefixed(prefix: str, gaps: Details) -> dict[str, Any]:
    return {f"{prefix}_{name}": value for name, value in gaps.items()}


def _ranks_moved(cause: Details, line: list[str]) -> list[str]:
    places = map(list, (cause["turned"], *cause["piles"]))
    stacks = dict(zip(STOCK + PILES, places, strict=False))
    return [stacks[move[0]].pop() for move in line]


def _harm(cause: Details) -> str:
    gaps = with_gaps(cause)
    wordings = harms.on_pile if cause["played"][1] in PILES else harms.at_home
    return fitting(*(fill(message, gaps) for message in wordings(gaps)))


def _remedy(cause: Details) -> str:
    """The better move as an instruction, with what it achieves if there is room."""
    instruction = _instruction(cause)
    if cause["remark"]:
        card = card_at(cause["piles"], cause["remark"][0])
        change = fill(_("Change the mark of the {card}."), card=card)
        first_move = _instruction({**cause, "then": []})
        return fitting(joined(change, instruction), joined(change, first_move))
    if cause["then"]:
        return instruction
    gaps = with_gaps(cause)
    return fitting(joined(instruction, fill(_gain(gaps), gaps)), instruction)


def _instruction(cause: Details) -> str:
    """One move, or some pile plays and then a place for the turned card."""
    line = [cause["better"], *cause["then"]]
    *ranks, turned = _ranks_moved(cause, line)
    if not ranks:
        return moves.instruction({"move": line[0], "rank": turned})
    gaps = {"card": turned_card(turned, has_twin=ranks[0] == turned), "count": len(ranks) - 1}
    for nth, move, rank in zip(("first", "second"), line, ranks, strict=False):
        gaps |= _prefixed(nth, {**moves.places(move), "rank": rank})
    message = _plays_then_park if line[-1][1] in PILES else _plays_then_play
    return fill(message(len(ranks)), gaps, **moves.places(line[-1]))


def _plays_then_park(plays: int) -> str:
    if plays == 1:
        return _(
            "Play the {first_rank} from pile {first_pile} to {first_foundation}, "
            "then put the {card} on pile {pile}."
        )
    if plays == 2:
        return _(
            "Play pile {first_pile}'s {first_rank} to {first_foundation}, "
            "pile {second_pile}'s {second_rank} to {second_foundation}, "
            "then put the {card} on pile {pile}."
        )
    return ngettext(
        "Play pile {first_pile}'s {first_rank} to {first_foundation} and {count} more card home, "
        "then put the {card} on pile {pile}.",
        "Play pile {first_pile}'s {first_rank} to {first_foundation} and {count} more cards home, "
        "then put the {card} on pile {pile}.",
        plays - 1,
    )


def _plays_then_play(plays: int) -> str:
    if plays == 1:
        return _(
            "Play the {first_rank} from pile {first_pile} to {first_foundation}, "
            "then play the {card} to {foundation}."
        )
    if plays == 2:
        return _(
            "Play pile {first_pile}'s {first_rank} to {first_foundation}, "
            "pile {second_pile}'s {second_rank} to {second_foundation}, "
            "then play the {card} to {foundation}."
        )
    return ngettext(
        "Play pile {first_pile}'s {first_rank} to {first_foundation} and {count} more card home, "
        "then play the {card} to {foundation}.",
        "Play pile {first_pile}'s {first_rank} to {first_foundation} and {count} more cards home, "
        "then play the {card} to {foundation}.",
        plays - 1,
    )


SENTENCES: Sentences = {"harm": _harm, "remedy": _remedy, "better_line": _instruction}
