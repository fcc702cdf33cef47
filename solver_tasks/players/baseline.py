"""The strategy that most guides teach."""

from game.engine import PILES, STOCK, View

_RANGES = ("A234", "5678", "9TJQ", "K")


def pile_by_range(rank: str) -> str:
    return next(pile for pile, ranks in zip(PILES, _RANGES, strict=True) if rank in ranks)


def by_rank_range(view: View) -> str:
    """Play home whenever possible, or else to the pile kept for the card's range of ranks."""
    first = view.card_moves[0]
    return STOCK + pile_by_range(str(view.turned)) if first[1] in PILES else first
