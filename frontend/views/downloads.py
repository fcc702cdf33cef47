from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from leaderboard.boards.spreadsheets import Cell, to_csv


def spreadsheet(title: str, rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    name = f"{slugify(f'calculation {title}', allow_unicode=True)}.csv"
    return HttpResponse(
        to_csv(rows),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
