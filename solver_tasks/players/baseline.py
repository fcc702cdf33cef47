"""The strategy that most guides teach."""

from game.engine import PILES, STOCK, View

_RANGES = {4: ("A234", "5678", "9TJQ", "K"), 3: ("A23456", "789TJQ", "K")}


def pile_by_range(rank: str, piles: int) -> str:
    return next(PILES[pile] for pile, ranks in enumerate(_RANGES[piles]) if rank in ranks)


def by_rank_range(view: View) -> str:
    """Play home whenever possible, or else to the pile kept for the card's range of ranks."""
    first = view.card_moves[0]
    return STOCK + pile_by_range(str(view.turned), len(view.piles)) if first[1] in PILES else first
