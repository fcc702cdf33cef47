"""Putting sentences side by side, and choosing one that there is room for."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeAlias

from .formats import locale
from .names import Details, Message

Sentences: TypeAlias = dict[str, Message | Callable[[Details], str]]

MOST_WORDS = 19  # in an English reason
# Words are no measure of other languages. This is a third more than the longest English reason.
MOST_COLUMNS = 130


def joined(*sentences: str) -> str:
    """A full-width stop brings its own space.

    >>> joined("One.", "Two."), joined("一。", "二。")
    ('One. Two.', '一。二。')
    """
    return re.sub("(?<=[。\uff01\uff1f]) ", "", " ".join(sentences))


def fitting(*wordings: str) -> str:
    """The first that is short enough for a reason, or else the shortest."""
    return next(filter(_fits, wordings), None) or min(wordings, key=_columns)


def _fits(words: str) -> bool:
    if locale().language == "en":
        return len(words.split()) <= MOST_WORDS
    return _columns(words) <= MOST_COLUMNS


def _columns(words: str) -> int:
    return sum(2 if unicodedata.east_asian_width(each) in ("W", "F") else 1 for each in words)
