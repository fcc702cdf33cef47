from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from game.api.paging import Listing, Paging
from game.api.schemas import ERRORS
from game.service.viewer import Viewer

from ..boards.api import Paged, Result, Total
from ..boards.options import Options
from ..profiles.api import player_named_by
from . import membership
from .live import find_source

router = Router(tags=["leagues"])


class ListedLeague(Schema):
    id: str
    name: str
    size: int = Field(description="How many members it has.")
    owner_id: int
    created_at: datetime


class LeagueTable(Paged):
    entries: list[Result | Total]
    me: Result | Total | None


@router.get("leagues", response={200: Listing[ListedLeague], **ERRORS})
def leagues(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """Those that you are in, the oldest first."""
    own = membership.leagues_of(player_named_by(request, "me")).order_by("created_at", "pk")
    return paging.of(own)


@router.get("leaderboards/leagues/{league_id}/{span}", response={200: LeagueTable, **ERRORS})
def league_table(
    request: HttpRequest,
    league_id: str,
    span: Literal["day", "week", "month"],
    options: Query[Options],
    day: str = "today",
) -> dict[str, Any]:
    """For its members only. A day's lines are games, and a week's or a month's are sums."""
    viewer = Viewer.of(request)
    board = find_source(viewer, league_id, span, day).read([viewer]).board
    return board.page(viewer, options).to_json()
