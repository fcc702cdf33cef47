"""Choose what to say about a move, from the plan behind it."""

from collections.abc import Sequence

from game.engine import PILES, STOCK, STOCK_CARDS, View
from game.engine.cards import FOUNDATIONS

from . import claims
from .claims import Claim
from .tables import RUN, Table, cards_by_pile, layout_of, pile_of


def most_telling(table: Table, goal: Table, labellings: list[list[int]]) -> list[int]:
    """The best labelling that has another use for each playable card that `goal` leaves parked."""
    heights = layout_of(table).foundations
    wanted = {RUN * index + height - 1 for index, height in enumerate(heights) if height <= RUN}
    exposed = [cards[-1] for cards in cards_by_pile(table) if cards] + [len(table)]
    left = [card for card in exposed if pile_of(goal[card]) is not None]
    telling = (labels for labels in labellings if wanted.isdisjoint(labels[card] for card in left))
    return next(telling, labellings[0])


class Explainer:
    """`labels` has a slot for each card of the table, and then one for the turned card."""

    def __init__(self, view: View, table: Table, labels: Sequence[int]) -> None:
        self.view, self.table, self.labels = view, table, labels
        self.piles = [[labels[card] for card in cards] for cards in cards_by_pile(table)]

    def explain(self, move: str) -> tuple[Claim, ...]:
        source, target = move[0], move[1]
        if source != STOCK:
            return (self._pile_play(PILES.index(source), FOUNDATIONS.index(target)),)
        if target in FOUNDATIONS:
            main, aside = self._straight_home(FOUNDATIONS.index(target)), self._held_back(PILES)
        else:
            main = self._park(PILES.index(target))
            aside = self._held_back(STOCK + PILES) or self._free_pile(PILES.index(target))
        return (main, aside) if aside else (main,)

    def _distance(self, slot: int) -> int:
        return slot % RUN + 1 - self.view.foundations[slot // RUN]

    def _park(self, pile: int) -> Claim:
        slot, below = self.labels[-1], self.view.piles[pile]
        rank, distance = STOCK_CARDS[slot], self._distance(slot)
        park = rank, pile, slot // RUN
        if set(below + rank) == {"K"}:
            return claims.KingAtBottom(*park, len(below))
        if not below:
            return claims.StartsPile(*park, distance)
        covered = self.piles[pile][-1]
        cover = *park, below[-1], covered // RUN
        if covered // RUN == slot // RUN:
            return claims.Unwinds(*cover, STOCK_CARDS[slot + 1 : covered])
        if below[-1] == "K" != rank:
            return claims.CoversKing(*cover)
        if distance < self._distance(covered):
            return claims.NeededSooner(*cover, distance, self._distance(covered))
        return claims.LeavesFirst(*cover)

    def _straight_home(self, foundation: int) -> Claim:
        slot = self.labels[-1]
        follows = slot % RUN < RUN - 1 and any(pile[-1:] == [slot + 1] for pile in self.piles)
        follower = STOCK_CARDS[slot + 1] if follows else None
        return claims.StraightHome(STOCK_CARDS[slot], foundation, follower)

    def _pile_play(self, pile: int, foundation: int) -> Claim:
        *rest, slot = self.piles[pile]
        play = STOCK_CARDS[slot], pile, foundation
        turned = self.view.turned
        if turned and self.labels[-1] == slot + 1 and slot % RUN < RUN - 1:
            return claims.OpensTheWay(*play, turned)
        if not rest:
            return claims.EmptiesPile(*play, stock_is_out=not turned)
        uncovered = rest[-1]
        distance = self._distance(uncovered) - (uncovered // RUN == foundation)
        return claims.Uncovers(*play, STOCK_CARDS[uncovered], uncovered // RUN, distance)

    def _held_back(self, sources: str) -> Claim | None:
        """Why the first of these sources that could play to a foundation does not."""
        for source, target in (tuple(move) for move in self.view.card_moves):
            if source not in sources or target in PILES:
                continue
            pile = None if source == STOCK else PILES.index(source)
            slot = self.labels[-1] if pile is None else self.piles[pile][-1]
            rank, foundation = STOCK_CARDS[slot], FOUNDATIONS.index(target)
            if not self._distance(slot):
                return claims.CanWait(rank, slot // RUN)
            wanted = STOCK_CARDS.index(rank, foundation * RUN)
            holders = [card for card in range(len(self.table)) if self.labels[card] == wanted]
            stand_in_pile = pile_of(self.table[holders[0]]) if holders else None
            by_turned = self.labels[-1] == wanted
            return claims.HoldsBack(rank, pile, foundation, slot // RUN, stand_in_pile, by_turned)
        return None

    def _free_pile(self, chosen: int) -> Claim | None:
        kings = self.view.unseen["K"]
        if kings and self.view.piles[chosen] and "" in self.view.piles:
            return claims.KeepsPileFree(self.view.piles.index(""), kings)
        return None
