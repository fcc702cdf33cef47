"""What might be wrong with a move, the proved and plain to see first. Nothing is judged here."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from game.engine import PILES, SEQUENCES, STOCK, Marks
from game.themes import Theme

from ..answers import Cards, Lock
from ..encoding import RUN, cards_by_pile, slot_for
from ..proving.locks import check_lock
from ..proving.marks import Pins, Proofs, Unproved, pins_of
from .causes import Candidate
from .chip_flaws import ChipFlaws
from .flaws import Cause, Flaw
from .readings import Reading
from .remedies import Choice, Ending

_STEPS = (1, 2, 3, 4)
_SOON = 3  # cards
_NEVER = 99  # the distance of a card that a foundation no longer needs
_DEEPEST = 8  # covered cards that are tried, since each takes a search of its own
_MOST_NAMED = 3  # ranks to come


class Candidates:
    def __init__(self, choice: Choice, marks: Marks | None) -> None:
        self.choice, self.view, self.table = choice, choice.view, choice.table
        self.worse, self.better = choice.worse, choice.better
        self.played, self.pile = self.worse.moves[0], self.worse.pile
        self.stacks = cards_by_pile(self.table, len(self.view.piles))
        self.pins = pins_of(self.table, marks)
        self.chips = ChipFlaws(choice, Reading.of(self.view, marks), self._cause)
        self.turned = len(self.table)
        source = self.played[0]
        self.moved = self.turned if source == STOCK else self.stacks[PILES.index(source)][-1]
        self.rank = self.view.seen[self.moved]
        # What is likeliest to be turned comes first.
        unseen = self.view.unseen
        self.coming = sorted(
            filter(unseen.get, unseen), key=lambda rank: (rank != self.view.next, -unseen[rank])
        )

    def first(self, is_cause: Callable[[Candidate], bool]) -> Cause | None:
        finders = [self._lock, self._stranded, self.chips.no_fit, self._against_marks]
        if self.pile is None:
            finders += [self._no_place, self._no_follower, self._takes_place, self._too_soon]
        elif len(self.better.moves) == 1:
            finders += [
                self._no_place,
                self._parks_playable,
                self._buries,
                self._kings_pile,
                self.chips.much_wider_gap,
                self._covers,
                self._spends_empty,
                self._loses_job,
                self.chips.wider_gap,
                self._misses_run,
                self._crowds,
                self._blocks_clearing,
                self._misses_place,
            ]
        for find in (*finders, self._missed_play):
            # Each has steps of its own, so that one hard proof does not silence the rest.
            self.proofs = Proofs(len(self.view.piles))
            with suppress(Unproved):
                if found := next(filter(is_cause, find()), None):
                    return self._with_change_of_mark(found.cause)
        return None

    def _lock(self) -> Iterator[Candidate]:
        # A proof may take more steps than the other questions have.
        if isinstance(lock := check_lock(self.worse.table, self.worse.table), Lock):
            flaw = Flaw.NO_FIT_LOCKS if self.chips.shows_no_fit(self.worse) else Flaw.LOCKS
            cause = self._cause(flaw, self._theme_of(lock.cards), lock.cards)
            yield Candidate(
                cause, lambda end: end is self.worse or not self.proofs.clears(end.table)
            )

    def _stranded(self) -> Iterator[Candidate]:
        if self.moved != self.turned and (turned := self.view.turned):
            cards = self._places([self.moved, self.turned])
            cause = self._cause(Flaw.STRANDS, Theme.HOLDING, cards, coming=turned)
            yield Candidate(cause, lambda end: self._is_stranded(end, turned))

    def _is_stranded(self, end: Ending, turned: str) -> bool:
        return end.moves[-1][0] != STOCK and not self.proofs.has_place(end.table, turned)

    def _against_marks(self) -> Iterator[Candidate]:
        if not self.pins or self.proofs.clears(self.worse.table, self.pins):
            return
        if not self.proofs.clears(self.better.table, self.pins):
            return
        blamed = self.proofs.to_blame(self.worse.table, self.pins)
        jobs, cards = {card: self.pins[card] for card in blamed}, self._places(blamed)
        if self.pile is None and blamed == [self.moved]:
            cause = self._cause(Flaw.IGNORES_MARK, Theme.JOBS, cards, step=jobs[self.moved])
        elif len(blamed) == 1 and self._is_rival(blamed[0], jobs[blamed[0]]):
            cause = self._cause(Flaw.TAKES_MARKED, Theme.JOBS, cards)
        else:
            cause = self._cause(Flaw.CLASHES, self._theme_of(cards), cards)
        if jobs:
            yield self._ruling_out(cause, jobs)

    def _no_place(self) -> Iterator[Candidate]:
        def homeless(end: Ending, ranks: Iterable[str]) -> list[str]:
            return [rank for rank in ranks if not self.proofs.has_place(end.table, rank)]

        def danger(ranks: list[str]) -> tuple[bool, int]:
            return self.view.next in ranks, sum(self.view.unseen[rank] for rank in ranks)

        if self.moved != self.turned or not (ranks := homeless(self.worse, self.coming)):
            return
        # It is no reason if the better move only shuts out other cards instead.
        if danger(anyway := homeless(self.better, self.coming)) < danger(ranks):
            coming = "".join(rank for rank in ranks if rank not in anyway)[:_MOST_NAMED]
            cards = self._places([self.turned])
            cause = self._cause(
                Flaw.NO_PLACE, self._theme_of_crowding(coming), cards, coming=coming
            )
            yield Candidate(cause, lambda end: bool(homeless(end, coming)))

    def _missed_play(self) -> Iterator[Candidate]:
        """Only where no place for the turned card is good enough without these plays."""
        if len(self.better.moves) == 1 or self.moved != self.turned:
            return
        gone = [card for card, code in enumerate(self.table) if code != self.better.table[card]]
        flaw, step = Flaw.MISSES_OPENING, None
        if self.pile is not None and self.pile == self.better.pile:
            flaw = Flaw.COVERS_PLAY
            if not (gone := [card for card in self.stacks[self.pile][-1:] if card in gone]):
                return
            play = int(self.better.moves[0][1])
            if len(self.better.moves) == 2 and self.pins.get(gone[0], play) == play:
                step = play
        cause = self._cause(flaw, Theme.JOBS, self._places(gone), step=step)
        yield Candidate(cause, lambda end: len(end.moves) == 1)

    def _parks_playable(self) -> Iterator[Candidate]:
        cause = self._cause(Flaw.PARKS_PLAYABLE, Theme.JOBS, self._places([self.turned]))
        yield Candidate(cause, lambda end: end.pile is not None)

    def _buries(self) -> Iterator[Candidate]:
        def count(end: Ending) -> int:
            return len(end.covered.replace("K", ""))

        assert self.pile is not None
        under = self.worse.covered
        if self.rank == "K" and count(self.worse):
            cards = [(self.pile, depth) for depth, rank in enumerate(under) if rank != "K"]
            counts = count(self.worse), count(self.better)
            cause = self._cause(Flaw.BURIES, Theme.KINGS, cards, counts=counts)
            yield Candidate(cause, lambda end: count(end) >= counts[0], covers=range(len(under)))

    def _kings_pile(self) -> Iterator[Candidate]:
        def has_none_for_kings(end: Ending) -> bool:
            return all(pile.strip("K") for pile in end.layout.piles)

        cards = self._places([self.turned])
        spoils = "K" in self.coming and has_none_for_kings(self.worse)
        if not self.worse.covered:
            cause = self._cause(Flaw.LAST_EMPTY, Theme.EMPTY_PILE, cards, coming="K" * spoils)
            yield Candidate(cause, lambda end: all(end.layout.piles))
        elif spoils:
            yield Candidate(self._cause(Flaw.COVERS_KINGS, Theme.KINGS, cards), has_none_for_kings)

    def _covers(self) -> Iterator[Candidate]:
        assert self.pile is not None
        own = min(self._distance(self.rank, step) for step in _STEPS)
        for depth, card in list(enumerate(self.stacks[self.pile]))[: -_DEEPEST - 1 : -1]:
            rank, step = self.view.seen[card], self._job(card)
            sooner = step if step and self._distance(rank, step) < own else None
            theme = Theme.KINGS if self.rank == "K" else Theme.REVERSE
            cause = self._cause(Flaw.COVERS_SOONER, theme, self._places([card]), step=sooner)
            yield Candidate(cause, _covering(rank), covers=range(depth, depth + 1))

    def _spends_empty(self) -> Iterator[Candidate]:
        cause = self._cause(Flaw.SPENDS_EMPTY, Theme.EMPTY_PILE, self._places([self.turned]))
        yield Candidate(cause, lambda end: end.pile is not None and not end.covered)

    def _loses_job(self) -> Iterator[Candidate]:
        assert self.pile is not None
        others = [card for stack in self.stacks for card in stack]
        parked = [self.turned] if self.better.pile is not None else []
        for card in dict.fromkeys([*parked, *reversed(self.stacks[self.pile]), *others]):
            if step := self._job(card):
                cause = self._cause(Flaw.LOSES_JOB, Theme.JOBS, self._places([card]), step=step)
                yield self._ruling_out(cause, {card: step})

    def _misses_run(self) -> Iterator[Candidate]:
        if self.better.pile is None or not self.better.covered:
            return
        top = self.stacks[self.better.pile][-1]
        for step in _STEPS:
            gap = self._gap(self.better, step)
            if 0 < gap <= _SOON and self.pins.get(top, step) == step:
                flaw = Flaw.MISSES_RUN if gap == 1 else Flaw.MISSES_ORDER
                cause = self._cause(flaw, Theme.REVERSE, self._places([top]), step=step)
                jobs = {top: step, self.turned: step}
                yield Candidate(cause, self._missing_runs(gap), jobs=jobs, only_way=False)

    def _missing_runs(self, within: int) -> Callable[[Ending], bool]:
        return lambda end: not any(0 < self._gap(end, step) <= within for step in _STEPS)

    def _gap(self, end: Ending, step: int) -> int:
        """How long after the parked card this foundation takes the one under it."""
        top = end.covered[-1:]
        return self._distance(top, step) - self._distance(self.rank, step) if top else 0

    def _crowds(self) -> Iterator[Candidate]:
        assert self.pile is not None
        cards = self._places([*self.stacks[self.pile][-1:], self.turned])
        for coming in self._shut_out_of(self.pile):
            cause = self._cause(Flaw.CROWDS, self._theme_of_crowding(coming), cards, coming=coming)
            yield Candidate(cause, lambda end: end.pile == self.pile, spoils=self.pile)

    def _blocks_clearing(self) -> Iterator[Candidate]:
        assert self.pile is not None
        under, heights = self.worse.covered, self.view.foundations
        if not (
            cards := [(self.pile, at) for at in range(len(under)) if under[: at + 1].strip("K")]
        ):
            return
        yield Candidate(
            self._cause(Flaw.BLOCKS_CLEARING, Theme.EMPTY_PILE, cards), self._blocking(_SOON)
        )
        rivals = [
            pile
            for at, pile in enumerate(self.view.piles)
            if at != self.pile and set(pile) != {"K"}
        ]
        for others in range(2 * _SOON + 1):
            if any(_clears_soon(pile, heights, others) for pile in rivals):
                return
            if _clears_soon(under, heights, others):
                cause = self._cause(Flaw.BLOCKS_NEAREST, Theme.EMPTY_PILE, cards)
                yield Candidate(cause, self._blocking(others))
                return

    def _blocking(self, others: int) -> Callable[[Ending], bool]:
        heights = self.view.foundations
        return lambda end: end.pile is not None and _clears_soon(end.covered, heights, others)

    def _misses_place(self) -> Iterator[Candidate]:
        if (pile := self.better.pile) is None:
            return
        cards = self._places([*self.stacks[pile][-1:], self.turned])
        for coming in self._shut_out_of(pile):
            cause = self._cause(Flaw.MISSES_PLACE, Theme.ACROSS, cards, coming=coming)
            yield Candidate(cause, lambda end: end.pile != pile, spoils=pile)

    def _shut_out_of(self, pile: int) -> list[str]:
        """The few ranks to come that lose most on this pile: together, and then each alone."""
        planner, lost = self.choice.planner, {}
        for rank in self.coming:
            kept, left = (
                planner.places_for((*self.choice.history, end.table), rank)
                for end in (self.better, self.worse)
            )
            here = kept.get(pile, 0) - left.get(pile, 0)
            anywhere = max(kept.values(), default=0) - max(left.values(), default=0)
            # A worse table is worse for every card. This pile must be where that shows.
            if here > 0 and here >= anywhere:
                lost[rank] = here * self.view.unseen[rank]
        few = sorted(lost, key=lambda rank: (rank != self.view.next, -lost[rank]))[:_MOST_NAMED]
        return list(dict.fromkeys(["".join(few), *few])) if few else []

    def _no_follower(self) -> Iterator[Candidate]:
        (play, *more) = self.better.moves
        if more or play[0] != self.played[0] or play[1] in PILES:
            return
        step = int(play[1])
        need = self.better.layout.needs[step - 1]
        for stack in cards_by_pile(self.better.table):
            if stack and self.view.seen[top := stack[-1]] == need and self._job(top) == step:
                cause = self._cause(Flaw.NO_FOLLOWER, Theme.JOBS, self._places([top]), step=step)
                yield Candidate(cause, lambda end: need not in end.layout.needs, jobs={top: step})

    def _takes_place(self) -> Iterator[Candidate]:
        step = int(self.played[1])
        for card in (card for stack in self.stacks for card in stack):
            if self._is_rival(card, step) and self.pins.get(card, step) == step:
                cause = self._cause(Flaw.TAKES_PLACE, self._theme_of_play(), self._places([card]))
                yield self._ruling_out(cause, {card: step})

    def _too_soon(self) -> Iterator[Candidate]:
        slot = slot_for(self.rank, self.played[1])
        if self._plan and self._plan[self.moved] != slot:
            cause = self._cause(Flaw.TOO_SOON, self._theme_of_play(), self._places([self.moved]))
            yield Candidate(cause, lambda end: end.table[self.moved] == slot)

    def _ruling_out(self, cause: Cause, jobs: Pins) -> Candidate:
        return Candidate(cause, lambda end: not self.proofs.clears(end.table, jobs), jobs=jobs)

    def _with_change_of_mark(self, cause: Cause) -> Cause:
        """If the marks allow the move played and forbid the better one, they are the lesson."""
        proofs, worse, better = Proofs(len(self.view.piles)), self.worse.table, self.better.table
        with suppress(Unproved):
            if self.pins and not self.chips.fits(self.better) and proofs.clears(worse, self.pins):
                card = None
                if not proofs.clears(better, self.pins):
                    card = proofs.one_change(better, self.pins)
                if card is not None:
                    return replace(cause, theme=Theme.REMARKING, remark=self._places([card]))
        return cause

    @cached_property
    def _plan(self) -> list[int]:
        """The advisor's slot for each card, after the better move. Empty if it has no plan."""
        pool = self.choice.planner.pool((*self.choice.history, self.better.table))
        return list(map(int, pool.labellings[0])) if len(pool.labellings) else []

    def _job(self, card: int) -> int | None:
        """Its foundation in that plan, unless it is marked for another: a reason keeps to marks."""
        step = self._plan[card] // RUN + 1 if self._plan else None
        return step if self.pins.get(card, step) == step else None

    def _distance(self, rank: str, step: int) -> int:
        to_come = SEQUENCES[step - 1][self.view.foundations[step - 1] :]
        return to_come.index(rank) if rank in to_come else _NEVER

    def _is_rival(self, card: int, step: int) -> bool:
        """Whether the move played fills this foundation's place for another card of its rank."""
        is_alike = card != self.moved and self.view.seen[card] == self.rank
        return is_alike and self.played[1] == str(step)

    def _theme_of(self, cards: Cards) -> Theme:
        if self.pile is None:
            return Theme.HOLDING
        if self.rank == "K":
            return Theme.KINGS
        return Theme.REVERSE if {pile for pile, _ in cards} == {self.pile} else Theme.ACROSS

    def _theme_of_crowding(self, coming: str) -> Theme:
        if self.pile is None:
            return Theme.HOLDING
        if not self.view.piles[self.pile]:
            return Theme.EMPTY_PILE
        return Theme.KINGS if "K" in (self.rank, coming[0]) else Theme.ACROSS

    def _theme_of_play(self) -> Theme:
        move = self.better.moves[0]
        return Theme.JOBS if move[0] == self.played[0] and move[1] not in PILES else Theme.HOLDING

    def _cause(
        self, flaw: Flaw, theme: Theme, cards: Iterable[tuple[int, int]], **details: Any
    ) -> Cause:
        better, *then = self.better.moves
        table = self.view.piles, self.view.turned or ""
        return Cause(flaw, theme, self.played, better, *table, tuple(cards), tuple(then), **details)

    def _places(self, cards: list[int]) -> Cards:
        """The turned card is shown where either move parks it, or else beyond the first pile."""
        stacks = [list(stack) for stack in self.stacks]
        stacks[self.pile if self.pile is not None else self.better.pile or 0].append(self.turned)
        return tuple(
            (pile, depth)
            for pile, stack in enumerate(stacks)
            for depth, card in enumerate(stack)
            if card in cards
        )


def _covering(rank: str) -> Callable[[Ending], bool]:
    return lambda end: rank in end.covered


def _clears_soon(pile: str, heights: tuple[int, ...], others: int) -> bool:
    """Whether all but the kings at its bottom can go home, with so few other cards in between."""
    if not pile.strip("K"):
        return True
    for at, height in enumerate(heights):
        place = SEQUENCES[at].find(pile[-1], height, height + others + 1)
        built = (*heights[:at], place + 1, *heights[at + 1 :])
        if place >= 0 and _clears_soon(pile[:-1], built, others - (place - height)):
            return True
    return False
