"""What is wrong with a deal or a view. Only commands and records read those, so this is English."""

from ..engine import STOCK_SIZE
from .errors import level_names
from .names import Details, rank_name
from .sentences import Sentences

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def _plural(count: int, noun: str) -> str:
    return noun if count == 1 else f"{noun}s"


def _counts(fact: Details) -> str:
    return ", ".join(
        f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {_plural(count, rank_name(rank))}"
        for rank, count in fact["counts"].items()
    )


def _wrong_size(fact: Details) -> str:
    size = f"{fact['size']} {_plural(fact['size'], 'card')} instead of {STOCK_SIZE}"
    return f"{size}: {_counts(fact)}" if fact["counts"] else size


SENTENCES: Sentences = {
    # Deals. These follow a line's number, so they have no capital and no full stop.
    "not_a_card": "{text} is not a card",
    "number_for_letter": "{text} is not a card (write A, J, Q and K as letters)",
    "wrong_counts": _counts,
    "wrong_size": _wrong_size,
    "whole_pack": (
        "52 cards instead of 48: leave out the ace, 2, 3 and 4 that start the foundations"
    ),
    # Views
    "not_json": "The line is not JSON.",
    "view_shape": "A view is a JSON object.",
    "view_level": lambda fact: f'"level" must be {level_names()}.',
    "view_ranks": '"seen" and "next" must be ranks in a string.',
    "view_moves": '"moves" must be a list of moves.',
    "view_surplus": "The stock does not hold that many of {text}.",
    "view_unplayable": '"moves" cannot be played:',
    "view_inconsistent": '"{field}" does not follow from "seen" and "moves".',
}
