"""Ranks and the order in which each foundation takes them. Suits play no part."""

RANKS = "A23456789TJQK"
# Every pile that the notation can name. `Level.piles` says which of them are on the table.
PILES = "abcd"
FOUNDATIONS = "1234"

SEQUENCES = tuple(
    "".join(RANKS[(step * height - 1) % 13] for height in range(1, 14)) for step in (1, 2, 3, 4)
)
STOCK_CARDS = "".join(sequence[1:] for sequence in SEQUENCES)
STOCK_SIZE = len(STOCK_CARDS)


def rank_label(rank: str) -> str:
    """The rank as printed on a card.

    >>> rank_label("T"), rank_label("Q")
    ('10', 'Q')
    """
    return "10" if rank == "T" else rank


def which_copy(pile: str, depth: int) -> int:
    """1 for the pile's first card of this rank, 2 for its second; 0 if there is only the one."""
    rank = pile[depth]
    return pile[: depth + 1].count(rank) if pile.count(rank) > 1 else 0
