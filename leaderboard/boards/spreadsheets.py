"""Boards as CSV that a spreadsheet opens right by a double click."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | int | None

_MONTH = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    "|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)"
)
# What begins with a letter and still would not stay text.
_READ_AS_A_VALUE = re.compile(rf"(true|false)$|{_MONTH}[ .\-]*\d", re.IGNORECASE)


def as_text(text: str) -> str:
    """With a spreadsheet's own mark for text, if it could pass for a formula, number or date.

    >>> [as_text(name) for name in ("ann", "player 1", "=cmd", "007", "May 5")]
    ['ann', 'player 1', "'=cmd", "'007", "'May 5"]
    """
    return text if text[:1].isalpha() and not _READ_AS_A_VALUE.match(text) else f"'{text}"


def to_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerows([as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    # Without the byte order mark Excel takes UTF-8 for the local code page.
    return sheet.getvalue().encode("utf-8-sig")
