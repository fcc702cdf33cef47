import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from ..deals import catalog
from ..models import Deal
from .paging import Listing, Paging
from .schemas import ERRORS

router = Router(tags=["dailies"])


class Daily(Schema):
    date: datetime.date
    number: int
    grade: int
    par: int
    closes_at: datetime.datetime
    closed: bool = Field(description="Then it can be played as an archive game.")


@router.get("dailies", response={200: Listing[Daily], **ERRORS})
def dailies(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """Today's and all before it, newest first, without their cards."""
    return paging.of(catalog.dailies().order_by("-daily__date"), lambda page: map(_daily, page))


def _daily(deal: Deal) -> dict[str, Any]:
    return {
        "date": deal.daily.date,
        "number": deal.number,
        "grade": deal.grade,
        "par": deal.par,
        "closes_at": deal.public_at,
        "closed": deal.is_public,
    }
