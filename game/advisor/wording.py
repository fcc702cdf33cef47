"""Small parts of sentences."""

from collections.abc import Sequence

from game.engine import PILES, STOCK
from game.engine.cards import FOUNDATION_NAMES, FOUNDATIONS, rank_name

_ORDINALS = (
    "next", "second", "third", "fourth", "fifth", "sixth",
    "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth",
)  # fmt: skip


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


def in_line(distance: int, foundation: int) -> str:
    """Where a card stands in a foundation's order. Digits would read as ranks.

    >>> in_line(0, 2), in_line(2, 0)
    ('next in line for the threes', 'third in line for the ones')
    """
    return f"{_ORDINALS[distance]} in line for {foundation_name(foundation)}"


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
