from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from leaderboard.boards.spreadsheets import Cell, to_csv


def spreadsheet(title: str, rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    return _attachment(title, "csv", "text/csv", to_csv(rows))


def calendar_entry(title: str, content: bytes) -> HttpResponse:
    return _attachment(title, "ics", "text/calendar", content)


def _attachment(title: str, ending: str, kind: str, content: str | bytes) -> HttpResponse:
    name = f"{slugify(f'calculation {title}', allow_unicode=True)}.{ending}"
    return HttpResponse(
        content,
        content_type=f"{kind}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
