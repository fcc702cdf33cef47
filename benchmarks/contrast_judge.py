"""Whether a reason is false, found by playing: through the engine, with the advisor's chances.

It shares no code with `game.advisor.explaining`, and has a plain search of its own for locks.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product

from game.advisor import coach
from game.advisor.explaining.costs import is_costly
from game.advisor.explaining.flaws import Cause, Flaw
from game.engine import PILES, SEQUENCES, STOCK, Layout, Level, Position
from game.engine.chips import chips_for, marks_after
from game.engine.marks import Card, clashes, pile_numbers, proves_free

from .contrast_cases import Case

STEPS = (1, 2, 3, 4)
Piles = tuple[tuple[tuple[str, int], ...], ...]  # of (rank, the step that it must go to, or 0)

_COVERING = (Flaw.COVERS_SOONER, Flaw.BURIES)
_SOON = 3


def faults(case: Case, cause: Cause) -> list[str]:
    """All that is wrong with this reason for this move."""
    return list(_Trial(case, cause).faults())


def chances_at(position: Position) -> dict[str, float]:
    return dict(coach.options(position.view()))


class _Trial:
    def __init__(self, case: Case, cause: Cause) -> None:
        self.position, self.played, self.marks = case
        self.cause, self.view = cause, case.position.view()
        self.advised = [cause.better, *cause.then]
        self.chances = chances_at(self.position)
        self.loss = max(self.chances.values()) - self.chances[self.played]

    def faults(self) -> Iterator[str]:
        cause = self.cause
        if not cause.cards or any(
            depth > len(self.view.piles[pile]) for pile, depth in cause.cards
        ):
            yield "it draws no card of the table"
            return
        yield from self._when_followed()
        if not self._says([self.played]):
            yield "it is not true of the move played"
        if self._says(self.advised):
            yield "it is true of the better move too"
        if cause.flaw in _COVERING:
            if not self._is_most(self._chance_if_not_covered() - self.chances[self.played]):
                yield "the covered card makes no difference"
        elif any(self._says([move]) for move in self._as_good()):
            yield "it is true of another move that is as good"
        if cause.flaw in (Flaw.CROWDS, Flaw.MISSES_PLACE):
            place = (self.played if cause.flaw is Flaw.CROWDS else self.advised[-1])[1]
            if not all(self._is_most(self._gain_for(rank, place)) for rank in cause.coming):
                yield "a card to come is no better off"
        if cause.step and self.marks and cause.flaw is not Flaw.IGNORES_MARK:
            ((pile, depth),) = cause.cards
            if self.marks[pile][depth:] and self.marks[pile][depth] not in (None, cause.step):
                yield "it names another foundation than the card's mark"

    def _is_most(self, gain: float) -> bool:
        return gain > self.loss / 2

    def _when_followed(self) -> Iterator[str]:
        """Where the reason says to play a card first, the move is then repeated."""
        moves = list(self.advised)
        if self.cause.flaw is Flaw.COVERS_PLAY:
            moves = [*(move for move in moves if move[0] != STOCK), self.played]
        position = self.position
        for move in moves:
            chances = chances_at(position)
            if is_costly(chances[move], max(chances.values())):
                yield "one who obeys is stopped again"
                break
            position = position.play(move)
        if not self._is_most(chances[move] - self.chances[self.played]):
            yield "obeying does not win back most of the loss"

    def _as_good(self) -> list[str]:
        """The other places for the advised card that lose next to nothing."""
        least = max(self.chances.values()) - min(0.04, self.loss / 3)
        source = self.advised[-1][0]
        return [
            move
            for move, chance in self.chances.items()
            if move[0] == source and chance >= least and [move] != self.advised
        ]

    def _chance_if_not_covered(self) -> float:
        """The same moves, on a deal in which the turned card comes before those that it covers."""
        position, (pile, depth) = self.position, self.cause.cards[0]
        bottom = 0 if self.cause.flaw is Flaw.BURIES else depth
        numbers = [*pile_numbers(position.moves, position.level)[pile][bottom:], position.placed]
        deal = list(position.deal)
        ranks = [deal[number] for number in numbers]
        for number, rank in zip(numbers, [ranks[-1], *ranks[:-1]], strict=True):
            deal[number] = rank
        again = Position.start("".join(deal), position.level).play_all(position.moves)
        return chances_at(again)[self.played]

    def _gain_for(self, rank: str, pile: str) -> float:
        """What the better move gains for a card of this rank that comes next, for this pile."""
        deal, placed = self.position.deal, self.position.placed + 1
        deal = deal[:placed] + rank + deal[placed:].replace(rank, "", 1)
        piles = self.position.level.piles
        level = next(each for each in Level if each.piles == piles and not each.rules.peeks)
        start = Position.start(deal, level).play_all(self.position.moves)
        good, bad = (chances_at(start.play_all(moves)) for moves in (self.advised, [self.played]))
        return good[STOCK + pile] - bad[STOCK + pile]

    def _says(self, moves: Sequence[str]) -> bool:
        """What the reason's sentence says, asked of any way to go on."""
        cause, view = self.cause, self.view
        left = self.position.play_all(moves).layout
        pile = PILES.index(moves[-1][1]) if moves[-1][1] in PILES else None
        under = "" if pile is None else left.piles[pile][:-1]
        at, depth = card = cause.cards[0]
        rank = (view.piles[at] + (view.turned or ""))[depth]
        match cause.flaw:
            case Flaw.LOCKS:
                return not self._clears(moves, {})
            case Flaw.NO_FIT_LOCKS:
                return self._shows_no_fit(moves) and not self._clears(moves, {})
            case Flaw.NO_FIT:
                return self._shows_no_fit(moves)
            case Flaw.WIDER_GAP:
                gaps = [self._chips_gap(each) for each in ([self.played], self.advised, moves)]
                return tuple(gaps[:2]) == cause.counts and gaps[2] >= gaps[0]
            case Flaw.STRANDS:
                return moves[-1][0] != STOCK and not has_place(left, cause.coming)
            case Flaw.IGNORES_MARK | Flaw.TAKES_MARKED | Flaw.CLASHES:
                marks = self.marks or ()
                return not self._clears(moves, {(p, d): marks[p][d] or 0 for p, d in cause.cards})
            case Flaw.NO_PLACE:
                homeless = [not has_place(left, coming) for coming in cause.coming]
                return all(homeless) if moves == [self.played] else any(homeless)
            case Flaw.COVERS_PLAY:
                return pile == at and len(under) > depth
            case Flaw.MISSES_OPENING:
                return len(moves) == 1 and self.advised[0][0] != STOCK
            case Flaw.PARKS_PLAYABLE:
                return pile is not None and rank in view.layout.needs
            case Flaw.BURIES:
                return view.turned == "K" and len(under.replace("K", "")) >= len(cause.cards)
            case Flaw.LAST_EMPTY:
                return "" in view.piles and "" not in left.piles
            case Flaw.COVERS_KINGS:
                return view.unseen["K"] > 0 and all(each.strip("K") for each in left.piles)
            case Flaw.COVERS_SOONER:
                own = min(self._distance(view.turned or "", step) for step in STEPS)
                return rank in under and (not cause.step or self._distance(rank, cause.step) < own)
            case Flaw.SPENDS_EMPTY:
                return pile is not None and not under
            case Flaw.LOSES_JOB:
                return not self._clears(moves, {card: cause.step or 0})
            case Flaw.MISSES_RUN | Flaw.MISSES_ORDER:
                assert cause.step
                gap = self._gap(rank, cause.step)
                gaps = [self._gap(under[-1], step) for step in STEPS if under]
                is_run = 0 < gap <= (1 if cause.flaw is Flaw.MISSES_RUN else _SOON)
                return is_run and not any(0 < each <= gap for each in gaps)
            case Flaw.CROWDS:
                return pile == at and all(map(view.unseen.get, cause.coming))
            case Flaw.BLOCKS_CLEARING:
                return pile is not None and self._cards_to_clear(under.lstrip("K")) <= _SOON
            case Flaw.BLOCKS_NEAREST:
                waits = [
                    self._cards_to_clear(each.lstrip("K"))
                    for each in view.piles
                    if set(each) != {"K"}
                ]
                own = self._cards_to_clear(under.lstrip("K"))
                return pile is not None and own <= min(waits) and waits.count(min(waits)) == 1
            case Flaw.MISSES_PLACE:
                return moves[-1] != self.advised[-1] and all(map(view.unseen.get, cause.coming))
            case Flaw.NO_FOLLOWER:
                return rank not in left.needs
            case Flaw.TAKES_PLACE:
                is_rival = rank == view.layout.needs[int(self.played[1]) - 1]
                return is_rival and not self._clears(moves, {card: int(self.played[1])})
            case Flaw.TOO_SOON:
                copies = view.unseen[rank] + ("".join(view.piles) + (view.turned or "")).count(rank)
                return self.played in moves and copies > 1

    def _shows_no_fit(self, moves: Sequence[str]) -> bool:
        """Every mark for the card would clash on its pile."""
        (move, *more), marks = moves, self.marks
        if more or move[1] not in PILES or not marks or not proves_free(self.view.layout, marks):
            return False
        left = self.position.play(move).layout
        clashing = all(clashes(left, marks_after(marks, move, step)) for step in STEPS)
        return clashing and not chips_for(self.view, marks)[PILES.index(move[1])]

    def _chips_gap(self, moves: Sequence[str]) -> int:
        """Less than any gap, where the move has none."""
        if moves[0][1] not in PILES or not self.marks:
            return -1
        chip = chips_for(self.view, self.marks)[PILES.index(moves[0][1])]
        return -1 if not chip or chip.gap is None else chip.gap

    def _distance(self, rank: str, step: int) -> int:
        to_come = SEQUENCES[step - 1][self.view.foundations[step - 1] :]
        return to_come.index(rank) if rank in to_come else 99

    def _gap(self, rank: str, step: int) -> int:
        return self._distance(rank, step) - self._distance(self.view.turned or "", step)

    def _cards_to_clear(self, pile: str) -> int:
        """How many other cards must go home before this pile can, at the least."""
        layouts = [(self.view.foundations, 0)]
        for rank in reversed(pile):
            layouts = [
                ((*heights[:at], place + 1, *heights[at + 1 :]), others + place - heights[at])
                for (heights, others), at in product(layouts, range(len(STEPS)))
                if (place := SEQUENCES[at].index(rank)) >= heights[at] and others <= 2 * _SOON
            ]
        return min((others for _, others in layouts), default=99)

    def _clears(self, moves: Sequence[str], jobs: Mapping[Card, int]) -> bool:
        """Whether all can go home after these moves, with these cards to these foundations."""
        piles = [
            [(rank, jobs.get((pile, depth), 0)) for depth, rank in enumerate(ranks)]
            for pile, ranks in enumerate(self.view.piles)
        ]
        turned = next((jobs[at] for at in jobs if at[1] == len(self.view.piles[at[0]])), 0)
        for source, target in map(tuple, moves):
            if target in PILES:
                piles[PILES.index(target)].append((self.view.turned or "", turned))
                continue
            job = turned if source == STOCK else piles[PILES.index(source)].pop()[1]
            if job not in (0, int(target)):
                return False
        heights = self.position.play_all(moves).layout.foundations
        return clears(heights, tuple(map(tuple, piles)))


def has_place(layout: Layout, rank: str) -> bool:
    """Whether this card can be placed without a lock, after any plays from the piles."""
    for move in reversed(layout.card_moves(rank)):
        left = layout.move(move, rank)
        piles = tuple(tuple((card, 0) for card in pile) for pile in left.piles)
        if clears(left.foundations, piles) and (move[0] == STOCK or has_place(left, rank)):
            return True
    return False


@lru_cache(200_000)
def clears(heights: tuple[int, ...], piles: Piles) -> bool:
    """Take a top card home, with all that comes before it from the stock, until none is left."""
    spare = Counter("".join(row[height:] for row, height in zip(SEQUENCES, heights, strict=True)))
    spare.subtract(rank for pile in piles for rank, _ in pile)
    ways = []
    for index, pile in enumerate(piles):
        for step in ([pile[-1][1]] if pile[-1][1] else STEPS) if pile else ():
            place = SEQUENCES[step - 1].index(pile[-1][0])
            between = SEQUENCES[step - 1][heights[step - 1] : place]
            if place >= heights[step - 1] and all(spare[rank] > 0 for rank in between):
                higher = (*heights[: step - 1], place + 1, *heights[step:])
                rest = (*piles[:index], pile[:-1], *piles[index + 1 :])
                ways.append((len(between), higher, rest))
    ways.sort(key=lambda way: way[0])
    return not any(piles) or any(clears(higher, rest) for _, higher, rest in ways)
