"""The strategy that most guides teach."""

from game.engine import PILES, STOCK, View

_RANGES = ("A234", "5678", "9TJQ", "K")


def by_rank_range(view: View) -> str:
    """Play home whenever possible, or else to the pile kept for the card's range of ranks."""
    first = view.card_moves[0]
    if first[1] not in PILES:
        return first
    return STOCK + next(
        pile for pile, ranks in zip(PILES, _RANGES, strict=True) if str(view.turned) in ranks
    )
