from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from game.api.schemas import ERRORS
from game.deals import calendar, catalog
from game.models import Deal
from game.service.viewer import Viewer

from . import by_rating
from .options import Options
from .periods import Period, Span, first_day
from .reading import Board, DealBoard, PeriodBoard

HIDDEN = "Null for a private or a blocked player."

router = Router(tags=["leaderboards"])


class Line(Schema):
    rank: int | None
    player: str
    player_id: int | None = Field(description=HIDDEN)
    score: int
    hints: int


class Result(Line):
    game: str | None = Field(description=HIDDEN)
    status: str
    seconds: int


class Total(Line):
    games: int
    wins: int


class Paged(Schema):
    players: int
    page: int
    pages: int


class Results(Paged):
    entries: list[Result]
    me: Result | None
    house: list[Result]
    bots: list[Result] = []
    bots_page: int = 1
    bots_pages: int = 1


class Totals(Paged):
    entries: list[Total]
    me: Total | None
    bots: list[Total] = []
    bots_page: int = 1
    bots_pages: int = 1


class Rated(Schema):
    player: str
    rating: int | None
    deviation: int
    deals: int
    provisional: bool


class RatedLine(Rated):
    rank: int | None
    player_id: int | None = Field(description=HIDDEN)


class Ratings(Paged):
    entries: list[RatedLine]
    me: RatedLine | None
    house: list[RatedLine]


@router.get("leaderboards/daily/{day}", response={200: Results, **ERRORS})
def daily_board(request: HttpRequest, day: str, options: Query[Options]) -> dict[str, Any]:
    """`day` is `today` or YYYY-MM-DD, in UTC."""
    return _results(request, catalog.daily_on(calendar.parse_day(day)), options)


@router.get("leaderboards/levels/{level}/{number}", response={200: Results, **ERRORS})
def level_board(
    request: HttpRequest, level: str, number: int, options: Query[Options]
) -> dict[str, Any]:
    return _results(request, catalog.level_deal(level, number), options)


@router.get("leaderboards/rating", response={200: Ratings, **ERRORS}, tags=["ratings"])
def rating_board(request: HttpRequest, options: Query[Options]) -> dict[str, Any]:
    """Those with a rated deal in the last 30 days. `hints` makes no difference here."""
    house = [entry.to_json() for entry in by_rating.house()]
    return by_rating.page(Viewer.of(request), options).to_json() | {"house": house}


# Last, or it would take `leaderboards/rating`.
@router.get("leaderboards/{span}", response={200: Totals, **ERRORS})
def summed_board(
    request: HttpRequest,
    span: Literal["week", "month", "all"],
    options: Query[Options],
    day: str = "today",
) -> dict[str, Any]:
    """Daily scores, summed over the ISO week or the month around `day`, or over all time."""
    period = Period.find(day, Span(span), first_day())
    return _with_bots(request, PeriodBoard(period), options)


def _results(request: HttpRequest, deal: Deal, options: Options) -> dict[str, Any]:
    board = DealBoard(deal)
    house = [entry.to_json() for entry in board.house()]
    return _with_bots(request, board, options) | {"house": house}


def _with_bots(request: HttpRequest, board: Board, options: Options) -> dict[str, Any]:
    return board.page(Viewer.of(request), options).to_json() | board.bots(options).to_bots_json()
