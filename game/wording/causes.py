"""Why a move is worse than another. The facts are those of a `Cause`."""

from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..advisor.explaining.flaws import Flaw
from ..engine import PILES, STOCK
from . import moves
from .names import (
    Details,
    Sentences,
    a_rank,
    card_at,
    fill,
    fitting,
    listed,
    number,
    rank_name,
    ranks_named,
    the_card,
)


def _harms(cause: Details) -> list[str]:
    """What the move played breaks, the fullest wording first. They suit any tense."""
    parked, count = cause["parked"], cause["count"]
    match Flaw(cause["flaw"]):
        case Flaw.LOCKS:
            return _locks(cause)
        case Flaw.NO_FIT_LOCKS:
            return [_("On {place}, {mover} has no fit, and locks the piles.")]
        case Flaw.NO_FIT:
            return [_("On {place}, {mover} has no fit: any mark for it would clash.")]
        case Flaw.WIDER_GAP:
            return [_("On {place}, {mover} has gap {wide}, but on {goal} only gap {narrow}.")]
        case Flaw.STRANDS:
            return [
                _(
                    "On {place}, {mover} leaves the turned {turned_rank} "
                    "nowhere to go without a lock."
                )
            ]
        case Flaw.IGNORES_MARK:
            return [_("On {place}, {mover} goes against its mark, which is {foundation}.")]
        case Flaw.TAKES_MARKED:
            return [_("On {place}, {mover} takes the place marked for {other}.")]
        case Flaw.CLASHES:
            counted = ngettext(
                "On {place}, {mover} clashes with the mark on {other}.",
                "On {place}, {mover} clashes with the marks on these {count} cards.",
                count,
            )
            named = [
                _("On {place}, {mover} clashes with the marks on {few_words}."),
                _("On {place}, {mover} clashes with the marks on {others}."),
            ]
            return [counted] if count == 1 else [*named, counted]
        case Flaw.NO_PLACE:
            return [_("On {place}, {mover} leaves {any_coming} nowhere to go without a lock.")]
        case Flaw.COVERS_PLAY if cause["step"]:
            return [_("On {place}, {mover} covers {covered}, which is ready for {foundation}.")]
        case Flaw.COVERS_PLAY:
            return [_("On {place}, {mover} covers {covered}, which can go home this turn.")]
        case Flaw.MISSES_OPENING:
            opened = ngettext(
                "On {place}, {mover} misses a better place: {goal}, once {other} is home.",
                "On {place}, {mover} misses a better place: {goal}, "
                "once these {count} cards are home.",
                count,
            )
            briefly = _("On {place}, {mover} misses a better place: {goal}, after one play.")
            return [opened, briefly] if count == 1 else [opened]
        case Flaw.PARKS_PLAYABLE:
            return [_("On {place}, {mover} takes up room, though {goal} is ready for it.")]
        case Flaw.BURIES:
            buried = ngettext(
                "On {place}, {mover} buries {covered}, and kings go home last.",
                "On {place}, {mover} buries {count} cards, and kings go home last.",
                count,
            )
            return [buried]
        case Flaw.LAST_EMPTY | Flaw.COVERS_KINGS if _is_on_kings_pile(cause):
            return [
                _("On {place}, {mover} blocks the pile kept for kings, with a king still to come.")
            ]
        case Flaw.LAST_EMPTY if cause["coming"]:
            return [
                _("On {place}, {mover} uses up the last empty pile, with a king still to come.")
            ]
        case Flaw.LAST_EMPTY:
            return [_("On {place}, {mover} uses up the last empty pile.")]
        case Flaw.COVERS_KINGS:
            return [_("On {place}, {mover} leaves the next king no pile of its own.")]
        case Flaw.COVERS_SOONER if cause["step"]:
            return [_("On {place}, {mover} covers {covered}, which {foundation} needs sooner.")]
        case Flaw.COVERS_SOONER:
            pile, depth = parked[0]
            if depth == len(cause["piles"][pile]) - 1:
                return [_("On {place}, {mover} covers {covered}, which is better left on top.")]
            return [_("On {place}, {mover} covers {covered}, which should go home before it.")]
        case Flaw.SPENDS_EMPTY:
            return [_("On {place}, {mover} uses up an empty pile that it does not need.")]
        case Flaw.LOSES_JOB if not parked:
            return [_("On {place}, {mover} can never reach {foundation}, its best foundation.")]
        case Flaw.LOSES_JOB:
            return [
                _(
                    "On {place}, {mover} keeps {other} from {foundation}, "
                    "that card's best foundation."
                ),
                _("On {place}, {mover} keeps {other} from {foundation}."),
            ]
        case Flaw.MISSES_RUN:
            return [
                _("On {place}, {mover} misses {other}, which {foundation} takes right after it."),
                _("On {place}, {mover} misses {other}."),
            ]
        case Flaw.MISSES_ORDER:
            return [
                _("On {place}, {mover} misses {other}, which {foundation} takes soon after it."),
                _("On {place}, {mover} misses {other}."),
            ]
        case Flaw.CROWDS:
            return [_("On {place}, {mover} spoils a place for {any_coming} still to come.")]
        case Flaw.BLOCKS_CLEARING if parked[0][1]:
            return [_("On {place}, {mover} blocks a pile that could soon be free for kings.")]
        case Flaw.BLOCKS_CLEARING:
            return [_("On {place}, {mover} blocks a pile that could soon be empty.")]
        case Flaw.BLOCKS_NEAREST if parked[0][1]:
            return [
                _("On {place}, {mover} blocks the pile that is closest to being free for kings.")
            ]
        case Flaw.BLOCKS_NEAREST:
            return [_("On {place}, {mover} blocks the pile that is closest to being empty.")]
        case Flaw.MISSES_PLACE:
            return [_("On {place}, {mover} misses {goal}, where {any_coming} could wait on it.")]
        case Flaw.NO_FOLLOWER:
            return [_("On {place}, {mover} leaves {other} waiting for {foundation}.")]
        case Flaw.TAKES_PLACE:
            return [_("On {place}, {mover} takes a place that {other} needs.")]
        case Flaw.TOO_SOON:
            return [_("On {place}, {mover} takes a place better kept for another {rank}.")]


def _is_on_kings_pile(cause: Details) -> bool:
    """Whether the card went to the last pile, which had only kings, with another to come."""
    piles = cause["piles"]
    is_due = cause["flaw"] == Flaw.COVERS_KINGS or bool(cause["coming"])
    return is_due and cause["played"][1] == PILES[len(piles) - 1] and not piles[-1].strip("K")


def _locks(cause: Details) -> list[str]:
    # A parked card that locks the piles is always one of those to blame.
    with_it = cause["count"] < cause["blamed"]
    briefly = ngettext(
        "On {place}, {mover} locks the piles: this card waits for itself.",
        "On {place}, {mover} locks the piles: these {blamed} cards wait for each other.",
        cause["blamed"],
    )
    if cause["blamed"] == 2 and with_it:
        return [_("On {place}, {mover} locks the piles: it waits for {covered} under it.")]
    if cause["blamed"] == 2:
        named = [_("On {place}, {mover} locks the piles: {upper} waits for {covered} under it.")]
    elif with_it and len({cause["piles"][pile][depth] for pile, depth in cause["parked"]}) == 1:
        named = [_("On {place}, {mover} locks the piles: it and {few_words} wait for each other.")]
    elif with_it:
        named = [
            _("On {place}, {mover} locks the piles: it, {few_words} wait for each other."),
            _("On {place}, {mover} locks the piles: it, {others} wait for each other."),
        ]
    else:
        named = [
            _("On {place}, {mover} locks the piles: {few_words} wait for each other."),
            _("On {place}, {mover} locks the piles: {others} wait for each other."),
        ]
    return [*named, briefly]


def _gain(cause: Details) -> str:
    """What the better move achieves. It follows that move's instruction."""
    match Flaw(cause["flaw"]):
        case Flaw.LOCKS | Flaw.NO_FIT_LOCKS:
            return _("The piles can still clear.")
        case Flaw.NO_FIT:
            return _("It fits there.")
        case Flaw.WIDER_GAP:
            return _("Its gap is smaller there.")
        case Flaw.STRANDS:
            return _("The turned card still has a place.")
        case Flaw.NO_PLACE:
            return _("{first_coming} still has a place.")
        case Flaw.IGNORES_MARK | Flaw.TAKES_MARKED | Flaw.CLASHES:
            return _("All the marks still work.")
        case Flaw.COVERS_PLAY | Flaw.MISSES_OPENING:
            return _("That makes way for the turned card.")
        case Flaw.PARKS_PLAYABLE:
            return _("It covers nothing there.")
        case Flaw.BURIES if fewer := cause["counts"][1]:
            some = ngettext("It buries only one card.", "It buries only {fewer} cards.", fewer)
            return fill(some, fewer=number(fewer) if fewer < 5 else fewer)
        case Flaw.BURIES:
            return _("It buries nothing.")
        case Flaw.LAST_EMPTY | Flaw.SPENDS_EMPTY:
            return _("{place} stays empty.")
        case Flaw.COVERS_KINGS:
            return _("{place} stays free for kings.")
        case Flaw.COVERS_SOONER:
            return _("{other} need not wait for it.")
        case Flaw.LOSES_JOB if cause["parked"]:
            return _("{other} can still reach {foundation}.")
        case Flaw.LOSES_JOB:
            return _("It can still reach {foundation}.")
        case Flaw.MISSES_RUN | Flaw.MISSES_ORDER:
            return _("The two come off in order.")
        case Flaw.CROWDS:
            return _("{place} stays open for {any_coming}.")
        case Flaw.BLOCKS_CLEARING | Flaw.BLOCKS_NEAREST:
            return _("{place} can go on clearing.")
        case Flaw.MISSES_PLACE:
            return _("{any_coming} then has a better place.")
        case Flaw.NO_FOLLOWER:
            return _("Then {other} can follow.")
        case Flaw.TAKES_PLACE | Flaw.TOO_SOON if cause["better"][1] == cause["played"][1]:
            return _("The other {rank} can wait.")
        case Flaw.TAKES_PLACE | Flaw.TOO_SOON:
            return _("{place} stays open.")


def with_gaps(cause: Details) -> dict[str, Any]:
    """The cause, and the names of all that its sentences may speak of."""
    piles, played = cause["piles"], cause["played"]
    parked = [(pile, depth) for pile, depth in cause["cards"] if depth < len(piles[pile])]
    ranks = [piles[pile][depth] for pile, depth in parked]
    (rank,) = _ranks_moved(cause, [played])
    gaps = {
        "rank": rank,
        "turned_rank": cause["turned"],
        "place": _place(played),
        "goal": _place([cause["better"], *cause["then"]][-1]),
        "foundation": cause["step"] and cause["step"] - 1,
        "parked": parked,
        "count": len(parked),
        "blamed": len(cause["cards"]),
        "mover": _turned(rank, has_twin=rank in ranks),
    }
    if played[0] != STOCK:
        pile = PILES.index(played[0])
        top = (
            _("pile {pile}'s top {rank}")
            if piles[pile].count(rank) > 1
            else _("pile {pile}'s {rank}")
        )
        gaps["mover"] = fill(top, pile=pile, rank=rank)
    if cause["flaw"] == Flaw.WIDER_GAP:
        gaps["wide"], gaps["narrow"] = cause["counts"]
    if parked:
        (pile, depth), named = parked[0], [card_at(piles, card) for card in parked]
        is_buried = depth < len(piles[pile]) - 1
        every_copy = all("".join(piles).count(each) == ranks.count(each) for each in ranks)
        others = listed(named) if len(set(named)) == len(named) else ranks_named(ranks)
        gaps |= {
            "other": named[0],
            "upper": named[-1],
            "others": others,
            "few_words": ranks_named(ranks) if every_copy else others,
            # Of the pile that the sentence has already named.
            "covered": the_card((ranks[0], is_buried and piles[pile].count(ranks[0]) > 1)),
        }
    if coming := cause["coming"]:
        first = fill(_("another {rank}"), rank=rank) if coming[0] == rank else a_rank(coming[0])
        any_coming = listed([first, *map(rank_name, coming[1:])], _("{items} or {item}"))
        gaps |= {"first_coming": first, "any_coming": any_coming}
    return {**cause, **gaps}


def _place(move: str) -> str:
    return fill(_("pile {pile}") if move[1] in PILES else "{foundation}", moves.places(move))


def _turned(rank: str, has_twin: bool) -> str:
    return fill(_("the turned {rank}") if has_twin else _("the {rank}"), rank=rank)


def _ranks_moved(cause: Details, line: list[str]) -> list[str]:
    places = map(list, (cause["turned"], *cause["piles"]))
    stacks = dict(zip(STOCK + PILES, places, strict=False))
    return [stacks[move[0]].pop() for move in line]


def _harm(cause: Details) -> str:
    gaps = with_gaps(cause)
    return fitting(*(fill(message, gaps) for message in _harms(gaps)))


def _remedy(cause: Details) -> str:
    """The better move as an instruction, with what it achieves if there is room."""
    instruction = _instruction(cause)
    if cause["remark"]:
        card = card_at(cause["piles"], cause["remark"][0])
        change = fill(_("Change the mark of {marked}."), marked=card)
        return fitting(f"{change} {instruction}", f"{change} {_instruction({**cause, 'then': []})}")
    if cause["then"]:
        return instruction
    gaps = with_gaps(cause)
    return fitting(f"{instruction} {capfirst(fill(_gain(gaps), gaps))}", instruction)


def _instruction(cause: Details) -> str:
    """One move, or some pile plays and then a place for the turned card."""
    line = [cause["better"], *cause["then"]]
    *ranks, turned = _ranks_moved(cause, line)
    if not ranks:
        return moves.instruction({"move": line[0], "rank": turned})
    plays = [
        fill(_("pile {pile}'s {rank} to {foundation}"), moves.places(move), rank=rank)
        for move, rank in zip(line, ranks, strict=False)
    ]
    if len(plays) == 1:
        alone = _("the {rank} from pile {pile} to {foundation}")
        played = fill(alone, moves.places(line[0]), rank=ranks[0])
    elif len(plays) == 2:
        played = ", ".join(plays)
    else:
        more = len(plays) - 1
        some = ngettext("{play} and one more card home", "{play} and {count} more cards home", more)
        played = fill(some, play=plays[0], count=more)
    if line[-1][1] in PILES:
        message = _("Play {plays}, then put {turned} on pile {pile}.")
    else:
        message = _("Play {plays}, then play {turned} to {foundation}.")
    card = _turned(turned, has_twin=ranks[0] == turned)
    return fill(message, moves.places(line[-1]), plays=played, turned=card)


SENTENCES: Sentences = {"harm": _harm, "remedy": _remedy, "better_line": _instruction}
