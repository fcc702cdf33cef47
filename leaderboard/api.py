from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Schema

from game import calendar, catalog
from game.schemas import ERRORS
from game.viewer import Viewer

from .standings import PAGE_SIZE, DealBoard, Entry

router = Router(tags=["leaderboards"])


class Result(Schema):
    rank: int | None
    player: str
    score: int
    game: str
    status: str
    hints: int
    seconds: int


class Results(Schema):
    entries: list[Result]
    me: Result | None
    house: list[Result]
    players: int
    page: int
    pages: int


@router.get("leaderboards/daily/{day}", response={200: Results, **ERRORS})
def daily_board(
    request: HttpRequest,
    day: str,
    page: int = Query(1, ge=1),  # type: ignore[type-arg]
    size: int = Query(PAGE_SIZE, ge=1, le=200),  # type: ignore[type-arg]
) -> dict[str, Any]:
    """`day` is `today` or YYYY-MM-DD, in UTC."""
    board = DealBoard(catalog.daily_on(calendar.parse_day(day)))
    shown = board.page(Viewer.of(request), page, size)
    return {
        "entries": [_result(entry) for entry in shown.entries],
        "me": shown.me and _result(shown.me),
        "house": [_result(entry) for entry in board.house()],
        "players": board.players,
        "page": shown.number,
        "pages": shown.pages,
    }


def _result(entry: Entry) -> Result:
    game = entry.game
    return Result(
        rank=entry.rank,
        player=game.player_name,
        score=game.score,
        game=game.pk,
        status=game.status,
        hints=game.hint_count,
        seconds=game.duration // timedelta(seconds=1),
    )
