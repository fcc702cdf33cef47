"""Text files as editors, spreadsheets and shells save them."""

import codecs
import re
from collections.abc import Iterator

from .deals import split_cards

_ENCODINGS_BY_MARK = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Unicode by its byte-order mark, else UTF-8, else the Windows code page."""
    for mark, encoding in _ENCODINGS_BY_MARK:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if data[:2].count(0) == 1:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def content_lines(data: bytes) -> Iterator[tuple[int, str]]:
    r"""Each line's number and text, without comments and lines of mere separators.

    >>> list(content_lines(b"# mine\r\n\r\n;;;\r\nK Q # two cards\r\n"))
    [(4, 'K Q')]
    """
    for number, line in enumerate(re.split(r"\r+\n|\r|\n", decode(data)), start=1):
        text = line.partition("#")[0].strip(" \t\x1a")
        if any(split_cards(text)):
            yield number, text


def looks_like_deal(line: str) -> bool:
    """Tell a deal, however mistyped or cut short, from a title.

    >>> [looks_like_deal(line) for line in ("Stack 2", "Deals of 2026-03-14", "6T6J", "6T6J3XKQQK")]
    [False, False, True, True]
    """
    ranks, suits, strays = split_cards(line)
    if not strays and len(suits) in (0, len(ranks)):
        return len(ranks) >= 4 or not line.isalpha()
    share = len(ranks) / (len(ranks) + len(strays) + abs(len(suits) - len(ranks)) * bool(suits))
    if len(ranks) >= 32:
        # Long enough to be a deal behind a label, or with its faces spelled out.
        return len(ranks) > len(strays) / 2
    return len(ranks) >= 8 and share >= 0.75
