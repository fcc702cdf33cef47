"""Lists come a page at a time, in the words that boards use."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from ninja import Field, Schema

Line = TypeVar("Line")
Row = TypeVar("Row", bound=Model)


class Listing(Schema, Generic[Line]):
    entries: list[Line]
    count: int = Field(description="On all pages together.")
    page: int
    pages: int


class Paging(Schema):
    page: int = Field(1, ge=1, lt=10**9)
    size: int = Field(50, ge=1, le=200)

    def of(
        self, rows: QuerySet[Row], describe: Callable[[list[Row]], Iterable[object]] = iter
    ) -> dict[str, Any]:
        """A `Listing`. `describe` gets the whole page, so that it needs no query for each row."""
        count, first = rows.count(), (self.page - 1) * self.size
        return {
            "entries": list(describe(list(rows[first : first + self.size]))),
            "count": count,
            "page": self.page,
            "pages": max(1, ceil(count / self.size)),
        }
