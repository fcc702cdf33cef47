"""Prove that the piles are locked, and find the few cards that are to blame."""

from itertools import combinations

from ..answers import Lock, LockCheck
from ..encoding import Table, cards_by_pile, layout_of, pile_of
from .prover import Prover

# For narrowing the blame: in all, and for one try, so that a hard one leaves some for the rest.
BLAME_STEPS, _STEPS_A_TRY = 160_000, 12_000


def check_lock(turn_began: Table, table: Table) -> LockCheck:
    found = Prover().search(table)
    if not found.proves_lock:
        return "free" if found.finished else "unproved"
    kept = _Blame(table).fewest()
    cards = tuple(
        (pile, depth)
        for pile, stack in enumerate(cards_by_pile(table))
        for depth, card in enumerate(stack)
        if card in kept
    )
    undo_helps = table != turn_began and not Prover().search(turn_began).proves_lock
    return Lock(cards, layout_of(table).piles, undo_helps)


class _Blame:
    """A card left out counts as still to come, at any moment. It stays unless proved spare."""

    def __init__(self, table: Table) -> None:
        self.table, self.steps_left = table, BLAME_STEPS
        self.home = bytes(code for code in table if pile_of(code) is None)

    def fewest(self) -> list[int]:
        kept = self._in_fewest_piles()
        # Leaving out the newest first keeps the oldest lock as more cards are piled on it.
        for card in reversed(kept):
            if self._lock(rest := [other for other in kept if other != card]):
                kept = rest
        return kept

    def _in_fewest_piles(self) -> list[int]:
        piles = [cards for cards in cards_by_pile(self.table) if cards]
        for count in range(1, len(piles)):
            for some in combinations(piles, count):
                if self._lock(cards := sorted(card for pile in some for card in pile)):
                    return cards
        return sorted(card for pile in piles for card in pile)

    def _lock(self, cards: list[int]) -> bool:
        prover = Prover(steps := min(_STEPS_A_TRY, self.steps_left))
        found = prover.search(self.home + bytes(self.table[card] for card in cards))
        self.steps_left -= steps - prover.steps_left
        return found.proves_lock
