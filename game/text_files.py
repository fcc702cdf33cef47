"""Text files as editors, spreadsheets, chats and shells save them."""

import re
from collections.abc import Iterator

from .engine import STOCK_SIZE
from .engine.deals import split_cards

# What a spreadsheet writes for a failed formula: #N/A, #REF!, #NAME?, and so on in each language.
_CELL_ERROR = re.compile(
    r"""\#(?: [^\W\d]/[^\W\d] | NV | SAKNAS | PUUTTUU | YOK | [¡¿]?[^\W\d][\w/.]+[!?] )
        (?=\ *(?:[,;|"\t]|$))""",
    re.VERBOSE | re.IGNORECASE,
)
_CODE_FENCE = re.compile(r"(?:`{3,}|~{3,}) *(?:[a-z][a-z-]{0,11})?")


def decode(data: bytes) -> str:
    """Unicode by its byte-order mark, else UTF-8, else the Windows code page."""
    # Here, so that a web process, which reads no files, does not load it.
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""


def content_lines(data: bytes) -> Iterator[tuple[int, str]]:
    r"""Each line's number and text, without comments, code fences and lines of mere separators.

    >>> list(content_lines(b"# mine\r\n```text\r\n;;;\r\nK Q # two cards\r\n#N/A,,\r\n```"))
    [(4, 'K Q'), (5, '#N/A,,')]
    """
    for number, line in enumerate(re.split(r"\r+\n|\r|\n", decode(data).replace("\0", "")), 1):
        text = _without_comment(line).strip(" \t\x1a")
        if not _CODE_FENCE.fullmatch(text) and any(split_cards(text := text.replace("`", ""))):
            yield number, text


def _without_comment(line: str) -> str:
    text = line.partition("#")[0]
    error = _CELL_ERROR.match(line, len(text))
    if not (error and error[0].isupper()):
        return text
    # Behind a whole deal, a failed cell has taken the place of nothing.
    return text if len(split_cards(text)[0]) == STOCK_SIZE else line


def looks_like_deal(line: str) -> bool:
    """Tell a deal, however mistyped, cut short or lost by a spreadsheet, from a title.

    >>> [looks_like_deal(line) for line in ("Stack 2", "Deals of 2026-03-14", "6T6J", "6T6J3XKQQK")]
    [False, False, True, True]
    """
    if _CELL_ERROR.search(line):
        return True
    ranks, suits, strays = split_cards(line)
    if not strays and len(suits) in (0, len(ranks)):
        return len(ranks) >= 4 or not line.isalpha()
    share = len(ranks) / (len(ranks) + len(strays) + abs(len(suits) - len(ranks)) * bool(suits))
    if len(ranks) >= 32:
        # Long enough to be a deal behind a label, or with its faces spelled out.
        return len(ranks) > len(strays) / 2
    return len(ranks) >= 8 and share >= 0.75
