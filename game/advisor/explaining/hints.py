"""Choose what to say about a move, from the plan behind it.

A fact's `cards` are the pile cards to draw, and its `card` is the rank of the one named, and
whether its pile has another.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from game.engine import PILES, STOCK, STOCK_CARDS, Fact, View
from game.engine.cards import FOUNDATIONS
from game.engine.marks import Card
from game.engine.score import DIRECT_BONUS

from ..encoding import RUN, Table, cards_by_pile, layout_of, passed_over, replay, slot_for

# These teach more than a word about a pile's card that is held back.
_TELLING = ("unwinds", "king_at_bottom", "king_on_kings")


class Explainer:
    """`labels` has a slot for each card of the table, and then one for the turned card."""

    def __init__(
        self, view: View, table: Table, labels: Sequence[int], expected: Mapping[int, int]
    ) -> None:
        """`expected` has the slots that the player counts on, by card."""
        self.view, self.table, self.labels, self.expected = view, table, labels, expected
        stacks = cards_by_pile(table)
        self.piles = [[labels[card] for card in cards] for cards in stacks]
        self.places = {
            card: (pile, depth)
            for pile, cards in enumerate(stacks)
            for depth, card in enumerate(cards)
        }

    def explain(self, move: str) -> tuple[Fact, ...]:
        """The move with its reason, or else the move alone and an aside in the reason's place."""
        reason = self.reason(move)
        if not (aside := self._new_plan(move[0]) or self._aside(move, reason)):
            return (reason,)
        if move[1] in PILES:
            return Fact("park", **self._parking(PILES.index(move[1]))), aside
        return Fact("instruction", move=move, rank=reason["rank"]), aside

    def reason(self, move: str) -> Fact:
        source, target = move[0], move[1]
        if source != STOCK:
            return self._pile_play(PILES.index(source), FOUNDATIONS.index(target))
        if target in FOUNDATIONS:
            return self._straight_home(FOUNDATIONS.index(target))
        return self._park(PILES.index(target))

    def _aside(self, move: str, reason: Fact) -> Fact | None:
        """What the player would wonder at, unless the move's own reason teaches more."""
        if move[0] != STOCK or reason["kind"] == "lets_follow":
            return None
        if move[1] not in PILES:
            return self._held_back(PILES)
        if reason["kind"] in _TELLING:
            return self._held_back(STOCK)
        return self._held_back(STOCK + PILES) or self._free_pile(reason)

    def _new_plan(self, source: str) -> Fact | None:
        """Cards that are no longer meant for the foundation that was marked, or last advised."""
        moved = {
            card: {"was": was // RUN, "foundation": now // RUN}
            for card in self.places
            if (was := self.expected.get(card, self.labels[card])) != (now := self.labels[card])
        }
        changes = [change | self._naming(self.places[card]) for card, change in moved.items()]
        cards = tuple(self.places[card] for card in moved)
        if source != STOCK and cards == (self._top(PILES.index(source)),):
            return Fact("played_elsewhere", foundation=changes[0]["was"], cards=cards)
        return Fact("new_plan", changes=changes, cards=cards) if changes else None

    def _top(self, pile: int, down: int = 0) -> Card:
        return pile, len(self.piles[pile]) - 1 - down

    def _naming(self, card: Card, **more: Any) -> dict[str, Any]:
        pile, depth = card
        ranks = self.view.piles[pile]
        named = ranks[depth], ranks.count(ranks[depth]) > 1
        return {"card": named, "pile": pile, "cards": (card,), **more}

    def _distance(self, slot: int) -> int:
        """The cards that the slot's foundation needs first."""
        return slot % RUN + 1 - self.view.foundations[slot // RUN]

    def _parking(self, pile: int) -> dict[str, Any]:
        return {"rank": self.view.turned, "pile": pile, "foundation": self.labels[-1] // RUN}

    def _park(self, pile: int) -> Fact:
        slot, below, park = self.labels[-1], self.view.piles[pile], self._parking(pile)
        if set(below + park["rank"]) == {"K"}:
            return Fact("king_on_kings" if below else "king_at_bottom", **park)
        if not below:
            return Fact("starts_pile", **park)
        covered = self.piles[pile][-1]
        park |= self._naming(self._top(pile), covered_foundation=covered // RUN)
        if covered // RUN == slot // RUN:
            return Fact("unwinds", **park, between=STOCK_CARDS[slot + 1 : covered])
        if below[-1] == "K" != park["rank"]:
            return Fact("covers_king", **park)
        if self._distance(slot) < self._distance(covered):
            return Fact("needed_sooner", **park)
        return Fact("leaves_first", **park)

    def _straight_home(self, foundation: int) -> Fact:
        slot = self.labels[-1]
        play = {"rank": STOCK_CARDS[slot], "foundation": foundation}
        for pile, slots in enumerate(self.piles):
            if slot % RUN < RUN - 1 and slots[-1:] == [slot + 1]:
                return Fact("lets_follow", **play, **self._naming(self._top(pile)))
        return Fact("straight_home", **play, points=DIRECT_BONUS)

    def _pile_play(self, pile: int, foundation: int) -> Fact:
        *rest, slot = self.piles[pile]
        play = {"rank": STOCK_CARDS[slot], "pile": pile, "foundation": foundation}
        turned = self.view.turned
        if turned and self.labels[-1] == slot + 1 and slot % RUN < RUN - 1:
            return Fact("opens_the_way", **play, turned_rank=turned)
        if not rest:
            return Fact("empties_pile" if turned else "clears_pile", **play)
        uncovered = rest[-1]
        return Fact(
            "uncovers",
            **play,
            uncovered_rank=STOCK_CARDS[uncovered],
            uncovered_foundation=uncovered // RUN,
            distance=self._distance(uncovered) - (uncovered // RUN == foundation),
            cards=(self._top(pile, 1),),
        )

    def _held_back(self, sources: str) -> Fact | None:
        """Why the first of these sources that could play to a foundation does not."""
        stacks = cards_by_pile(self.table)
        for source, target in (tuple(move) for move in self.view.card_moves):
            if source not in sources or target in PILES:
                continue
            card = len(self.table) if source == STOCK else stacks[PILES.index(source)][-1]
            slot, rank = self.labels[card], STOCK_CARDS[self.labels[card]]
            wanted = slot_for(rank, target)
            if self.labels[-1] != wanted and (card, wanted) in passed_over(self._last_placement()):
                continue  # said once is enough
            held = {"rank": rank} | (self._naming(self.places[card]) if source != STOCK else {})
            if not self._distance(slot):
                return Fact("can_wait", **held, foundation=slot // RUN)
            held["foundation"] = wanted // RUN
            if source != STOCK:
                return Fact("keep_for", **held, kept_foundation=slot // RUN)
            for other, place in self.places.items():
                if self.labels[other] == wanted:
                    return Fact("leave_to", **held, **self._naming(place))
            return Fact("wait_for_another", **held)
        return None

    def _last_placement(self) -> Table:
        return replay(self.view)[0][-1]

    def _free_pile(self, park: Fact) -> Fact | None:
        """Said when a pile has just become the last empty one, or for an awkward cover."""
        kings, piles = self.view.unseen["K"], self.view.piles
        if not kings or not piles[park["pile"]] or "" not in piles:
            return None
        before = layout_of(self._last_placement()[:-1], len(piles)).piles
        if piles.count("") == 1 != before.count("") or park["kind"] == "leaves_first":
            return Fact("keeps_pile_empty", pile=piles.index(""), kings=kings)
        return None
