from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from leaderboard.boards.spreadsheets import Cell, to_csv


def spreadsheet(title: str, rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    return attachment(f"{_slug(title)}.csv", "text/csv", to_csv(rows))


def calendar_entry(title: str, content: bytes) -> HttpResponse:
    return attachment(f"{_slug(title)}.ics", "text/calendar", content)


def attachment(name: str, media_type: str, content: str | bytes) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, f"{media_type}; charset=utf-8", headers=headers)


def _slug(title: str) -> str:
    return slugify(f"calculation {title}", allow_unicode=True)
