"""Where two games of one deal first really differ, and what each player did there.

The naming of the piles is no difference, but for the one that the chips keep for kings. Nor is the
order or the moment of plays from the piles, if the stock's cards went to the same places meanwhile
and the tables come out the same.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from ..engine import PILES, RESIGN, STOCK, Fact, Layout, Position, Status
from ..engine.cards import FOUNDATIONS
from ..engine.chips import kings_pile
from ..engine.lines import Step, standing_steps

# From the second game's pile letters to the first's, for `str.translate`.
Naming = dict[int, int]


class Turn(NamedTuple):
    """The plays from the piles while one card lay turned, and that card's move, if it was made."""

    start: Layout
    plays: list[Step]
    placement: Step | None

    @property
    def tables(self) -> list[Layout]:
        """Before the card was placed."""
        return [self.start, *(play.after.layout for play in self.plays)]

    @property
    def end(self) -> Layout:
        return self.placement.after.layout if self.placement else self.tables[-1]

    @property
    def target(self) -> str:
        return self.placement.move[1] if self.placement else ""


class Choice(NamedTuple):
    """What one player did. `place` and the pile `card` are where to show it, on the first table."""

    fact: Fact
    place: str = ""
    card: tuple[int, int] | None = None


class Parting(NamedTuple):
    card: int  # the stock card that lay turned, from 1; 49 once the stock had run out
    moves_made: int  # in the first game, when the tables were last the same
    choices: tuple[Choice, Choice]


class Played(NamedTuple):
    moves: list[str]
    status: str


def find_parting(start: Position, first: Played, second: Played, by_chips: bool) -> Parting | None:
    ones, others = _turns(start, first.moves), _turns(start, second.moves)
    at = 0
    while agreed := _turns_agreed(ones[at:], others[at:]):
        if by_chips and (parting := _over_kings_pile(ones[at], others[at])):
            return parting
        at += agreed
    if at == len(ones):
        return None
    one, other = _from_last_shared_table(ones[at], others[at])
    if next_step := one.plays[0] if one.plays else one.placement:
        made = next_step.number - 1
    else:
        made = len(first.moves) - (RESIGN in first.moves)
    naming = next(_namings(one.start, other.start))
    if (one.plays or other.plays) and bool(one.placement) == bool(other.placement):
        return Parting(at + 1, made, _plays_apart(one, other, naming))
    mine = _placement(one, other, first.status, {})
    theirs = _placement(other, one, second.status, naming)
    if mine.fact == theirs.fact:
        theirs = theirs._replace(fact=Fact("parked_on_twin", rank=theirs.fact["rank"]))
    return Parting(at + 1, made, (mine, theirs))


def _over_kings_pile(one: Turn, other: Turn) -> Parting | None:
    """If both began an empty pile on the same table, and only one of them the kings'."""
    if not (one.placement and other.placement and {one.target, other.target} <= set(PILES)):
        return None
    table, others_table = one.tables[-1], other.tables[-1]
    kings = kings_pile(one.placement.before.view())
    if kings is None or table.piles[kings] or others_table.piles[kings]:
        return None
    is_kings = [turn.target == PILES[kings] for turn in (one, other)]
    if sum(is_kings) != 1 or not (_alike(table, others_table) and _alike(one.end, other.end)):
        return None
    reserved = Choice(Fact("parked_for_kings"), PILES[kings])
    alone = Choice(
        Fact("parked_alone"), PILES[table.piles.index("")] if is_kings[0] else one.target
    )
    choices = (reserved, alone) if is_kings[0] else (alone, reserved)
    return Parting(one.placement.after.placed, one.placement.number - 1, choices)


def _turns(start: Position, moves: list[str]) -> list[Turn]:
    """The last has no placement."""
    turns, layout = [], start.layout
    plays: list[Step] = []
    for step in standing_steps(start, moves):
        if step.move[0] == STOCK:
            turns.append(Turn(layout, plays, step))
            layout, plays = step.after.layout, []
        else:
            plays.append(step)
    return [*turns, Turn(layout, plays, None)]


def _namings(one: Layout, other: Layout) -> Iterator[Naming]:
    """Every way to rename the other table's piles that makes it this one."""
    letters = PILES[: len(one.piles)]
    for order in permutations(range(len(letters))) if one.foundations == other.foundations else ():
        if tuple(other.piles[pile] for pile in order) == one.piles:
            yield str.maketrans("".join(letters[pile] for pile in order), letters)


def _alike(one: Layout, other: Layout) -> bool:
    return one.foundations == other.foundations and sorted(one.piles) == sorted(other.piles)


def _turns_agreed(ones: Sequence[Turn], others: Sequence[Turn]) -> int:
    """From the same table, how many turns lead to the same table again. 0 if the games part."""
    if not ones:
        return 0
    one, other = ones[0], others[0]
    # A card that goes straight home earns more, even if the table ends the same.
    if _alike(one.end, other.end) and one.target.isdigit() == other.target.isdigit():
        return 1
    for naming in _namings(one.start, other.start):
        for count, (mine, theirs) in enumerate(zip(ones, others, strict=False), start=1):
            if mine.target != theirs.target.translate(naming):
                break
            if _alike(mine.end, theirs.end):
                return count
    return 0


def _from_last_shared_table(one: Turn, other: Turn) -> tuple[Turn, Turn]:
    return [
        (
            Turn(mine, one.plays[made:], one.placement),
            Turn(theirs, other.plays[made:], other.placement),
        )
        for made, (mine, theirs) in enumerate(zip(one.tables, other.tables, strict=False))
        if _alike(mine, theirs)
    ][-1]


def _placement(turn: Turn, other: Turn, status: str, naming: Naming) -> Choice:
    if not turn.placement:
        return Choice(Fact("time_ran_out" if status == Status.EXPIRED else "gave_up"))
    if turn.target in FOUNDATIONS:
        foundation = FOUNDATIONS.index(turn.target)
        fact = Fact("sent_to" if other.target.isdigit() else "sent_home", foundation=foundation)
    else:
        under = turn.tables[-1].piles[PILES.index(turn.target)][-1:]
        fact = Fact("parked_on", rank=under) if under else Fact("parked_alone")
    # After plays of its own, a move no longer belongs on the shared table.
    return Choice(fact, "" if turn.plays else turn.target.translate(naming))


class _Play(NamedTuple):
    rank: str
    card: tuple[int, int]
    foundation: int
    height: int


def _plays(turn: Turn, naming: Naming) -> Iterator[_Play]:
    for step in turn.plays:
        source, target, before = step.move[0], step.move[1], step.before.layout
        pile, foundation = before.piles[PILES.index(source)], FOUNDATIONS.index(target)
        card = PILES.index(source.translate(naming)), len(pile) - 1
        yield _Play(pile[-1], card, foundation, before.foundations[foundation])


def _plays_apart(one: Turn, other: Turn, naming: Naming) -> tuple[Choice, Choice]:
    ones, others = list(_plays(one, {})), list(_plays(other, naming))
    mine, theirs = _first_beyond(ones, other.tables[-1]), _first_beyond(others, one.tables[-1])
    if ahead := mine or theirs:
        held = Choice(Fact("held_back", rank=ahead.rank))
        return _played(mine) if mine else held, _played(theirs) if theirs else held
    # The foundations came out the same, so each took a copy of some rank that the other left.
    mine = next(play for play in ones if all(play.card != each.card for each in others))
    copies = (play for play in others if play.rank == mine.rank)
    theirs = next(play for play in copies if all(play.card != each.card for each in ones))
    return (
        Choice(Fact("took_one", rank=mine.rank), PILES[mine.card[0]], mine.card),
        Choice(Fact("took_another", rank=mine.rank), PILES[theirs.card[0]], theirs.card),
    )


def _first_beyond(plays: list[_Play], table: Layout) -> _Play | None:
    """The first play that built a foundation higher than it is on this table."""
    return next((play for play in plays if play.height >= table.foundations[play.foundation]), None)


def _played(play: _Play) -> Choice:
    fact = Fact("played_off", rank=play.rank, foundation=play.foundation)
    return Choice(fact, FOUNDATIONS[play.foundation], play.card)
