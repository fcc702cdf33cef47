"""Prove that the piles are locked, and find the few cards that are to blame."""

from itertools import groupby

from game.engine.cards import FOUNDATION_NAMES, SEQUENCES, a_rank, counted, rank_name

from .answers import Lock, LockCheck
from .labellings import Prover
from .tables import History, Table, cards_by_pile, layout_of, pile_of, rank_of
from .wording import listed, pile_name


def prove_lock(history: History, table: Table) -> Lock | None:
    lock = check_lock(history, table)
    return lock if isinstance(lock, Lock) else None


def check_lock(history: History, table: Table) -> LockCheck:
    found = Prover().search(table)
    if not found.proves_lock:
        return "free" if found.finished else "unproved"
    prover = Prover()  # a card stays among those to blame unless it is proved spare
    # A card left out counts as still to come, at any moment. Leaving out the newest first
    # keeps the oldest lock, so the answer stays the same as more cards are piled on it.
    kept = list(range(len(table)))
    for card in reversed(range(len(table))):
        if pile_of(table[card]) is not None:
            rest = [other for other in kept if other != card]
            if prover.search(bytes(table[other] for other in rest)).proves_lock:
                kept = rest

    cards, blamed = [], {}
    for pile, stack in enumerate(cards_by_pile(table)):
        if depths := [depth for depth, card in enumerate(stack) if card in kept]:
            cards += [(pile, depth) for depth in depths]
            blamed[pile] = "".join(rank_of(table[stack[depth]]) for depth in reversed(depths))
    where = listed(
        [f"{_from_the_top(ranks)} in {pile_name(pile)}" for pile, ranks in blamed.items()]
    )
    reason = f"The piles are locked by {where}: {_why(list(blamed.values()), table)}."
    undo_helps = table != history[-1] and len(Prover().search(history[-1]).labellings) > 0
    return Lock(reason, tuple(cards), undo_helps)


def _from_the_top(ranks: str) -> str:
    """Cards of one pile, which need not touch.

    >>> _from_the_top("777755"), _from_the_top("K8A")
    ('four 7s above two 5s', 'a king above an 8 and an ace')
    """
    runs = [(len(list(run)), rank) for rank, run in groupby(ranks)]
    top, *lower = (counted(size, rank) if size > 1 else a_rank(rank) for size, rank in runs)
    return f"{top} above {listed(lower)}" if lower else top


def _why(blamed: list[str], table: Table) -> str:
    """Names the foundations if the lock is between two ranks; a longer chain has no one cause."""
    runs = [rank for rank, _ in groupby(blamed[0])]
    if len(blamed) == 1 and len(runs) == 2:
        upper, lower = runs
        heights = layout_of(table).foundations
        to_come = [row[height:] for row, height in zip(SEQUENCES, heights, strict=True)]
        takers = [
            FOUNDATION_NAMES[index]
            for index, rest in enumerate(to_come)
            if upper in rest.partition(lower)[2]
        ]
        if takers:
            return f"the {listed(takers)} need {a_rank(lower)} before their {rank_name(upper)}"
    return "whichever foundations they go to, one of them covers a card that must go home first"
