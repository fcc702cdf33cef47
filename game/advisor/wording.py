"""Small parts of sentences."""

from collections.abc import Sequence

from game.engine import PILES, STOCK
from game.engine.cards import FOUNDATION_NAMES, FOUNDATIONS, rank_name


def listed(items: Sequence[str]) -> str:
    """Join as a sentence does.

    >>> listed(["7"]), listed(["7", "10", "king"])
    ('7', '7, 10 and king')
    """
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def pile_name(pile: int) -> str:
    return f"pile {PILES[pile].upper()}"


def foundation_name(foundation: int) -> str:
    return f"the {FOUNDATION_NAMES[foundation]}"


def cards_away(distance: int) -> str:
    """How many cards a foundation needs before the one that is spoken of."""
    if not distance:
        return "which need it next"
    return f"which need {distance} other card{'s' * (distance > 1)} first"


def move_in_words(rank: str, move: str) -> str:
    """An instruction.

    >>> move_in_words("Q", "sb"), move_in_words("T", "c2")
    ('put the queen on pile B', 'play the 10 from pile C to the twos')
    """
    source, target = move[0], move[1]
    if target in PILES:
        return f"put the {rank_name(rank)} on {pile_name(PILES.index(target))}"
    origin = "" if source == STOCK else f" from {pile_name(PILES.index(source))}"
    return f"play the {rank_name(rank)}{origin} to {foundation_name(FOUNDATIONS.index(target))}"
