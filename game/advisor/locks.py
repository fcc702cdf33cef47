"""Prove that the piles are locked, and find the few cards that are to blame."""

from game.engine.cards import rank_name

from .answers import Lock
from .labellings import is_locked
from .tables import History, Table, cards_by_pile, pile_of, rank_of
from .wording import listed, pile_name


def prove_lock(history: History, table: Table) -> Lock | None:
    """A set of pile cards that is locked by itself, and from which no card can be spared."""
    if not is_locked(table):
        return None
    # A card left out counts as still to come, at any moment. Leaving out the newest first
    # keeps the oldest lock, so the answer stays the same as more cards are piled on it.
    kept = list(range(len(table)))
    for card in reversed(range(len(table))):
        if pile_of(table[card]) is not None:
            rest = [other for other in kept if other != card]
            if is_locked(bytes(table[other] for other in rest)):
                kept = rest

    cards, phrases = [], []
    for pile, stack in enumerate(cards_by_pile(table)):
        depths = [depth for depth, card in enumerate(stack) if card in kept]
        cards += [(pile, depth) for depth in depths]
        if depths:
            names = [rank_name(rank_of(table[stack[depth]])) for depth in reversed(depths)]
            phrases.append(f"the {' over the '.join(names)} in {pile_name(pile)}")
    reason = (
        f"The piles are locked: with {listed(phrases)}, "
        "some card always lies on one that has to go home before it."
    )
    return Lock(reason, tuple(cards), undo_helps=not is_locked(history[-1]))
