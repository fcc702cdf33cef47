"""Look for a move's flaws, those that are proved and plain to see first."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from game.engine import PILES, SEQUENCES, STOCK, Marks, View
from game.learn.themes import Theme

from .answers import Cards, Lock
from .contrast_facts import Fact, Flaw
from .contrast_proofs import Pins, Proofs, Unproved, pins_of
from .locks import check_lock
from .tables import RUN, Table, after, cards_by_pile, layout_of, pile_of, replay

_MOST_ENDINGS = 4
_SOON = 3  # cards later on one foundation
_NEVER = 99  # the distance of a card that a foundation no longer needs


class Comparison:
    def __init__(self, view: View, played: str, better: str, marks: Marks | None) -> None:
        self.view, self.played, self.better = view, played, better
        self.table, self.pile_count = replay(view)[1], len(view.piles)
        self.stacks = cards_by_pile(self.table, self.pile_count)
        self.pins = pins_of(self.table, marks)
        self.worse, self.good = (after(self.table, move, view.turned) for move in (played, better))
        self.rank = self._rank_of(played)
        self.pile, self.better_pile = _parks_on(played), _parks_on(better)
        # What is likeliest to be turned comes first.
        unseen = view.unseen
        self.coming = sorted(filter(unseen.get, unseen), key=lambda r: (r != view.next, -unseen[r]))

    def plainest(self) -> Fact | None:
        with suppress(Unproved):
            if not Proofs(self.pile_count).clears(self.good):
                return None
        for find in (
            self._lock,
            self._stranded,
            self._against_marks,
            self._no_place,
            self._no_marked_place,
            self._missed_play,
            self._buries,
            self._kings_pile,
            self._early_play,
            self._covers_sooner,
            self._misses_run,
            self._fewer_piles,
            self._spends_empty,
            self._misses_order,
            self._fewer_jobs,
            self._covers_nearer,
        ):
            # Each has steps of its own, so that one hard proof does not silence the rest.
            self.proofs = Proofs(self.pile_count)
            with suppress(Unproved):
                if fact := find():
                    return self._with_change_of_mark(fact)
        return None

    def _lock(self) -> Fact | None:
        if self.proofs.clears(self.worse) or not self.proofs.clears(self.good):
            return None
        lock = check_lock(self.worse, self.worse)
        if not isinstance(lock, Lock):
            return None
        return self._fact(Flaw.LOCKS, self._theme_of(lock.cards), lock.cards)

    def _stranded(self) -> Fact | None:
        turned = self.view.turned
        if self.played[0] == STOCK or not turned or self.proofs.has_place(self.worse, turned):
            return None
        return self._fact(Flaw.STRANDS, Theme.HOLDING, coming=turned) if self._endings() else None

    def _against_marks(self) -> Fact | None:
        if not self.pins or self.proofs.clears(self.worse, self.pins):
            return None
        if not self._endings(self.pins):
            mendable = self.proofs.one_change(self.good, self.pins) is not None
            if not mendable or self.proofs.one_change(self.worse, self.pins) is not None:
                return None
            if self.proofs.clears(self.good, self.pins):
                return None
            blamed = self.proofs.to_blame(self.worse, self.pins)
            return self._fact(Flaw.UPSETS_MARKS, Theme.REMARKING, self._places(blamed))
        if self.pile is None:
            step = int(self.played[1])
            moved = self._card_of(self.played)
            if self.pins.get(moved, step) != step:
                places = self._places([moved])
                return self._fact(Flaw.IGNORES_MARK, Theme.JOBS, places, step=self.pins[moved])
            if rivals := [card for card in self._rivals() if self.pins.get(card) == step]:
                return self._fact(Flaw.TAKES_MARKED, Theme.JOBS, self._places(rivals[:1]))
        places = self._places(self.proofs.to_blame(self.worse, self.pins))
        return self._fact(Flaw.CLASHES, self._theme_of(places), places) if places else None

    def _no_place(self) -> Fact | None:
        return self._homeless(Flaw.NO_PLACE, {})

    def _no_marked_place(self) -> Fact | None:
        if not self.pins or not self.proofs.clears(self.worse, self.pins):
            return None
        return self._homeless(Flaw.NO_MARKED_PLACE, self.pins)

    def _homeless(self, flaw: Flaw, pins: Pins) -> Fact | None:
        def homeless(table: Table) -> list[str]:
            return [rank for rank in self.coming if not self.proofs.has_place(table, rank, pins)]

        def danger(ranks: list[str]) -> tuple[bool, int]:
            return self.view.next in ranks, sum(self.view.unseen[rank] for rank in ranks)

        if self.played[0] != STOCK or not (ranks := homeless(self.worse)):
            return None
        for ending in self._endings(pins):
            # It is no reason if the better move only shuts out other cards instead.
            if danger(anyway := homeless(ending)) < danger(ranks):
                coming = "".join(rank for rank in ranks if rank not in anyway)
                theme = self._theme_of_crowding(coming)
                return self._fact(flaw, theme, self._landing(), coming=coming)
        return None

    def _missed_play(self) -> Fact | None:
        if self.played[0] != STOCK:
            return None
        if self.better[0] != STOCK:
            source = PILES.index(self.better[0])
            if source == self.pile:
                return self._fact(Flaw.COVERS_PLAY, Theme.JOBS, self._top(source))
            if self.better[1] != self.played[1]:
                return self._fact(Flaw.SKIPS_PLAY, Theme.JOBS, self._top(source))
        elif self.pile is not None and self.better_pile is None:
            return self._fact(Flaw.PARKS_PLAYABLE, Theme.JOBS, self._landing())
        return None

    def _buries(self) -> Fact | None:
        if self.rank != "K" or self.pile is None or self.better_pile is None:
            return None
        buried, fewer = (
            [(pile, depth) for depth, rank in enumerate(self.view.piles[pile]) if rank != "K"]
            for pile in (self.pile, self.better_pile)
        )
        if len(buried) <= len(fewer):
            return None
        return self._fact(Flaw.BURIES, Theme.KINGS, buried, counts=(len(buried), len(fewer)))

    def _kings_pile(self) -> Fact | None:
        if self.pile is None or self.better_pile is None:
            return None
        king = "K" * ("K" in self.coming)
        left, kept = (layout_of(table, self.pile_count).piles for table in (self.worse, self.good))
        spoils = king and not any(map(_suits_kings, left)) and any(map(_suits_kings, kept))
        if "" in kept and "" not in left:
            coming = "K" if spoils else ""
            return self._fact(Flaw.LAST_EMPTY, Theme.EMPTY_PILE, self._landing(), coming=coming)
        return self._fact(Flaw.COVERS_KINGS, Theme.KINGS, self._landing()) if spoils else None

    def _early_play(self) -> Fact | None:
        if self.pile is not None:
            return None
        same_card = self.played[0] == self.better[0] and self.better_pile is None
        if same_card:
            then, otherwise = layout_of(self.good), layout_of(self.worse)
            for pile, ranks in enumerate(then.piles):
                if ranks and ranks[-1] in then.needs and ranks[-1] not in otherwise.needs:
                    return self._fact(Flaw.NO_FOLLOWER, Theme.JOBS, [(pile, len(ranks) - 1)])
        theme, step = Theme.JOBS if same_card else Theme.HOLDING, int(self.played[1])
        for card in self._rivals():
            if self.proofs.clears(self.good, {card: step}):
                return self._fact(Flaw.TAKES_PLACE, theme, self._places([card]))
        another = self.rank in self.coming or (self.played[0] != STOCK and self._is_turned())
        return self._fact(Flaw.TOO_SOON, theme) if another else None

    def _covers_sooner(self) -> Fact | None:
        if self.pile is None or self.better_pile is None or self._sooner(self.better_pile):
            return None
        if not (sooner := self._sooner(self.pile)):
            return None
        _, depth, step = min(sooner)
        return self._fact(Flaw.COVERS_SOONER, Theme.REVERSE, [(self.pile, depth)], step=step)

    def _covers_nearer(self) -> Fact | None:
        if self.pile is None or self.better_pile is None:
            return None
        if not (self.stacks[self.pile] and self.stacks[self.better_pile]):
            return None
        (near, step), (far, _) = (
            self._need(self.stacks[pile][-1]) for pile in (self.pile, self.better_pile)
        )
        if near >= far:
            return None
        tops = self._top(self.pile) + self._top(self.better_pile)
        return self._fact(Flaw.COVERS_NEARER, Theme.ACROSS, tops, step=step)

    def _misses_run(self) -> Fact | None:
        return self._missed_order(Flaw.MISSES_RUN, 1)

    def _misses_order(self) -> Fact | None:
        return self._missed_order(Flaw.MISSES_ORDER, _SOON)

    def _missed_order(self, flaw: Flaw, within: int) -> Fact | None:
        if self.pile is None or self.better_pile is None or self._runs(self.pile, within):
            return None
        for step in self._runs(self.better_pile, within):
            both = {self.stacks[self.better_pile][-1]: step, len(self.table): step}
            if self.proofs.clears(self.good, both):
                return self._fact(flaw, Theme.REVERSE, self._top(self.better_pile), step=step)
        return None

    def _fewer_piles(self) -> Fact | None:
        if self.pile is None or self.better_pile is None:
            return None
        room = {
            rank: (self.proofs.piles_for(self.worse, rank), self.proofs.piles_for(self.good, rank))
            for rank in self.coming
        }
        # The scarcest card must be one that the better move helps.
        unequal = [rank for rank, (left, kept) in room.items() if left != kept]
        rank = min(unequal, key=lambda rank: (min(room[rank]), room[rank][0]), default=None)
        if rank is None or room[rank][0] > room[rank][1]:
            return None
        theme = self._theme_of_crowding(rank)
        return self._fact(Flaw.FEWER_PILES, theme, self._landing(), coming=rank, counts=room[rank])

    def _spends_empty(self) -> Fact | None:
        if self.pile is None or self.better_pile is None:
            return None
        if self.view.piles[self.pile] or not self.view.piles[self.better_pile]:
            return None
        return self._fact(Flaw.SPENDS_EMPTY, Theme.EMPTY_PILE, self._landing())

    def _fewer_jobs(self) -> Fact | None:
        if self.pile is None or self.better_pile is None:
            return None
        parked = len(self.table)
        others = [card for stack in self.stacks for card in stack]
        for card in dict.fromkeys([parked, *reversed(self.stacks[self.pile]), *others]):
            counts = self.proofs.jobs_for(self.worse, card), self.proofs.jobs_for(self.good, card)
            if 0 < counts[0] < counts[1]:
                if card == parked:
                    return self._fact(Flaw.NARROW_JOB, Theme.JOBS, self._landing(), counts=counts)
                return self._fact(Flaw.FEWER_JOBS, Theme.JOBS, self._places([card]), counts=counts)
        return None

    def _with_change_of_mark(self, fact: Fact) -> Fact:
        """If the marks allow the move played and forbid the better one, they are the lesson."""
        proofs = Proofs(self.pile_count)
        with suppress(Unproved):
            if self.pins and proofs.clears(self.worse, self.pins):
                card = None
                if not proofs.clears(self.good, self.pins):
                    card = proofs.one_change(self.good, self.pins)
                if card is not None:
                    return replace(fact, theme=Theme.REMARKING, remark=self.view.seen[card])
        return fact

    def _endings(self, pins: Pins | None = None) -> list[Table]:
        """Tables that can clear, once the better move is made and the turned card placed.

        After a pile play, only places that the play opened up show what it is good for.
        """
        if self.better[0] == STOCK or not self.view.turned:
            return [self.good] if self.proofs.clears(self.good, pins) else []
        endings = self.proofs.placements(self.good, self.view.turned, pins)
        if self.played[0] == STOCK:
            endings = filter(self._needs_the_play, endings)
        return list(islice(endings, _MOST_ENDINGS))

    def _needs_the_play(self, ending: Table) -> bool:
        source, pile = PILES.index(self.better[0]), pile_of(ending[-1])
        if pile is None:
            return ending[-1] // RUN + 1 == int(self.better[1])
        return pile == source or self.pile == source

    def _sooner(self, pile: int) -> list[tuple[int, int, int]]:
        """(distance, depth, step) of the cards there that are needed before the turned one."""
        own = min(self._distance(self.rank, step) for step in (1, 2, 3, 4))
        needs = enumerate(map(self._need, self.stacks[pile]))
        return [(distance, depth, step) for depth, (distance, step) in needs if distance < own]

    def _need(self, card: int) -> tuple[int, int]:
        """The distance and step of the foundation that it is marked for, or else the nearest."""
        steps = [self.pins[card]] if card in self.pins else [1, 2, 3, 4]
        return min((self._distance(self.view.seen[card], step), step) for step in steps)

    def _distance(self, rank: str, step: int) -> int:
        to_come = SEQUENCES[step - 1][self.view.foundations[step - 1] :]
        return to_come.index(rank) if rank in to_come else _NEVER

    def _runs(self, pile: int, within: int) -> list[int]:
        """The foundations that take this pile's top card so soon after the turned one."""
        top = self.view.piles[pile][-1:]
        return [
            step
            for step in (1, 2, 3, 4)
            if top and 0 < self._distance(top, step) - self._distance(self.rank, step) <= within
        ]

    def _rivals(self) -> list[int]:
        """The other parked cards of the played card's rank, latest first."""
        parked = sorted((card for stack in self.stacks for card in stack), reverse=True)
        moved = self._card_of(self.played)
        return [card for card in parked if self.view.seen[card] == self.rank and card != moved]

    def _is_turned(self) -> bool:
        return self.view.turned == self.rank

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

    def _fact(
        self, flaw: Flaw, theme: Theme, cards: Iterable[tuple[int, int]] = (), **details: Any
    ) -> Fact:
        cards = tuple(cards)
        turned = self.view.turned or ""
        ranks = "".join((self.view.piles[pile] + turned)[depth] for pile, depth in cards)
        moves = self.played, self.better, self.rank, self._rank_of(self.better)
        return Fact(flaw, theme, *moves, cards, ranks, **details)

    def _card_of(self, move: str) -> int:
        return len(self.table) if move[0] == STOCK else self.stacks[PILES.index(move[0])][-1]

    def _rank_of(self, move: str) -> str:
        return self.view.seen[self._card_of(move)]

    def _places(self, cards: list[int]) -> Cards:
        return tuple(
            (pile, depth)
            for pile, stack in enumerate(self.stacks)
            for depth, card in enumerate(stack)
            if card in cards
        )

    def _top(self, pile: int) -> Cards:
        return ((pile, len(self.stacks[pile]) - 1),)

    def _landing(self) -> Cards:
        return () if self.pile is None else ((self.pile, len(self.stacks[self.pile])),)


def _parks_on(move: str) -> int | None:
    return PILES.index(move[1]) if move[1] in PILES else None


def _suits_kings(pile: str) -> bool:
    return set(pile) <= {"K"}
