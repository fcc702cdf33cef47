"""The things that a hint can say. Each holds the facts of its sentence, for tests to check.

Piles and foundations are indexes. A distance counts the cards that a foundation needs first.
"""

from dataclasses import dataclass
from typing import Protocol

from game.engine.cards import a_rank, rank_name
from game.engine.score import DIRECT_BONUS

from .answers import Lock
from .wording import foundation_name, in_line, move_in_words, pile_name


class Claim(Protocol):
    def sentence(self) -> str: ...


@dataclass(frozen=True)
class Park:
    """The turned card goes to a pile, meant for a foundation."""

    rank: str
    pile: int
    foundation: int


@dataclass(frozen=True)
class KingAtBottom(Park):
    """Nothing but kings lies under this king."""

    kings_below: int

    def sentence(self) -> str:
        if self.kings_below:
            return (
                f"Add the king to {pile_name(self.pile)}: kings go home last, "
                "and there it covers only its own kind."
            )
        return (
            f"Start {pile_name(self.pile)} with the king: kings go home last, "
            "so at the bottom it is in no card's way."
        )


@dataclass(frozen=True)
class StartsPile(Park):
    distance: int

    def sentence(self) -> str:
        return (
            f"Start {pile_name(self.pile)} with the {rank_name(self.rank)}: there it covers "
            f"nothing while it waits, {in_line(self.distance, self.foundation)}."
        )


@dataclass(frozen=True)
class Cover(Park):
    """The turned card goes on another, which is meant for `covered_for`."""

    covered: str
    covered_for: int

    def opening(self) -> str:
        card, covered = rank_name(self.rank), rank_name(self.covered)
        return f"Put the {card} on the {covered} in {pile_name(self.pile)}"


@dataclass(frozen=True)
class Unwinds(Cover):
    """Both cards are meant for one foundation, which takes the upper one first."""

    between: str

    def sentence(self) -> str:
        card, covered = rank_name(self.rank), rank_name(self.covered)
        if not self.between:
            order = f"{card} and then {covered}"
        elif len(self.between) == 1:
            order = f"{card}, {rank_name(self.between)} and then {covered}"
        else:
            order = f"the {card} before the {covered}"
        return (
            f"{self.opening()}: {foundation_name(self.foundation)} need {order}, "
            "so these two come off in order."
        )


@dataclass(frozen=True)
class CoversKing(Cover):
    def sentence(self) -> str:
        return (
            f"{self.opening()}: a king is the last card that any foundation needs, "
            f"so it can wait until this one has gone to {foundation_name(self.foundation)}."
        )


@dataclass(frozen=True)
class NeededSooner(Cover):
    distance: int
    covered_distance: int

    def sentence(self) -> str:
        return (
            f"{self.opening()}: it is {in_line(self.distance, self.foundation)}, and the card "
            f"under it is only {in_line(self.covered_distance, self.covered_for)}."
        )


@dataclass(frozen=True)
class LeavesFirst(Cover):
    """Under the plan, the upper card goes home while all that is under it stays."""

    def sentence(self) -> str:
        return (
            f"{self.opening()}: it is meant for {foundation_name(self.foundation)}, which can "
            "reach it without any card from that pile, so it traps nothing."
        )


@dataclass(frozen=True)
class StraightHome:
    rank: str
    foundation: int
    follower: str | None  # a pile's top card that this foundation takes next

    def sentence(self) -> str:
        gain = (
            f"the {rank_name(self.follower)} waiting on a pile is the next card they need"
            if self.follower
            else "it takes up no room in the piles"
        )
        return (
            f"Play the {rank_name(self.rank)} to {foundation_name(self.foundation)}: "
            f"straight from the stock it earns {DIRECT_BONUS} extra points, and {gain}."
        )


@dataclass(frozen=True)
class PilePlay:
    rank: str
    pile: int
    foundation: int

    def opening(self) -> str:
        return (
            f"Play the {rank_name(self.rank)} from {pile_name(self.pile)} "
            f"to {foundation_name(self.foundation)}"
        )


@dataclass(frozen=True)
class EmptiesPile(PilePlay):
    stock_is_out: bool

    def sentence(self) -> str:
        if self.stock_is_out:
            return f"{self.opening()}: that clears the pile."
        return f"{self.opening()}: that empties the pile, and an empty pile takes any card safely."


@dataclass(frozen=True)
class Uncovers(PilePlay):
    uncovered: str
    uncovered_for: int
    distance: int

    def sentence(self) -> str:
        return (
            f"{self.opening()}: that uncovers the {rank_name(self.uncovered)}, "
            f"{in_line(self.distance, self.uncovered_for)}."
        )


@dataclass(frozen=True)
class OpensTheWay(PilePlay):
    turned: str

    def sentence(self) -> str:
        return (
            f"{self.opening()}: they need {a_rank(self.turned)} next, "
            "so the turned card can follow straight from the stock."
        )


@dataclass(frozen=True)
class HoldsBack:
    """`foundation` would take a card now, but the plan gives it another of the same rank."""

    rank: str
    pile: int | None  # None for the turned card
    foundation: int
    kept_for: int
    stand_in_pile: int | None  # None if the other card is the turned one, or still to come
    stand_in_is_turned: bool

    def sentence(self) -> str:
        card = rank_name(self.rank)
        held = "it" if self.pile is None else f"the {card} on {pile_name(self.pile)}"
        if self.stand_in_is_turned:
            stand_in = "the turned one"
        elif self.stand_in_pile is None:
            stand_in = f"another {card} that is still to come"
        else:
            stand_in = f"another {card} from {pile_name(self.stand_in_pile)}"
        taker = foundation_name(self.foundation)
        return (
            f"{taker.capitalize()} would take {held} now, but save it for "
            f"{foundation_name(self.kept_for)} and give {taker} {stand_in}."
        )


@dataclass(frozen=True)
class CanWait:
    """A foundation would take a card now, and nothing is lost by deciding later."""

    rank: str
    foundation: int

    def sentence(self) -> str:
        return (
            f"{foundation_name(self.foundation).capitalize()} would take {a_rank(self.rank)} now, "
            "but waiting leaves open which foundation gets it."
        )


@dataclass(frozen=True)
class KeepsPileFree:
    pile: int
    kings_to_come: int

    def sentence(self) -> str:
        kings = "last king" if self.kings_to_come == 1 else "kings"
        return f"That keeps {pile_name(self.pile)} empty for the {kings} still to come."


@dataclass(frozen=True)
class Locked:
    lock: Lock

    def sentence(self) -> str:
        return self.lock.reason


@dataclass(frozen=True)
class NoSafePlace:
    """The piles are not locked yet, but every way to place the turned card locks them."""

    rank: str

    def sentence(self) -> str:
        return f"Wherever the {rank_name(self.rank)} goes, the piles will lock."


@dataclass(frozen=True)
class NotProved:
    """The search ran out of steps, with neither a plan nor a proof that there is none."""

    def sentence(self) -> str:
        return "No winning plan found, but a loss is not proved."


@dataclass(frozen=True)
class Salvages:
    rank: str
    move: str
    undo_helps: bool

    def sentence(self) -> str:
        move = move_in_words(self.rank, self.move)
        if self.undo_helps:
            return f"Undo can still unlock them; otherwise, {move}."
        return f"To bring home as many cards as you can, {move}."
