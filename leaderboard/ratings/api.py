from dataclasses import asdict
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Schema

from game.api.schemas import ERRORS
from game.service.viewer import Viewer

from ..api import Paged, paged
from ..boards.options import Options
from ..profiles.api import PlayerId, player_named_by
from . import board
from .shown import Shown

router = Router(tags=["ratings"])


class Rated(Schema):
    player: str
    rating: int | None
    deviation: int
    deals: int
    provisional: bool


class Player(Rated):
    id: int
    bot: bool


class RatedLine(Rated):
    rank: int | None
    player_id: int


class Ratings(Paged):
    entries: list[RatedLine]
    me: RatedLine | None
    house: list[RatedLine]


@router.get("players/{player_id}", response={200: Player, **ERRORS})
def player(request: HttpRequest, player_id: PlayerId) -> dict[str, Any]:
    """`player_id` is an account's id, or `me`. With no deals, the rating is a newcomer's."""
    found = player_named_by(request, player_id)
    return {"id": found.pk, "player": found.username, "bot": found.is_bot} | asdict(Shown.of(found))


@router.get("leaderboards/rating", response={200: Ratings, **ERRORS})
def rating_board(request: HttpRequest, options: Query[Options]) -> dict[str, Any]:
    """Those with a rated deal in the last 30 days. `hints` makes no difference here."""
    house = [entry.to_json() for entry in board.house()]
    return paged(board.page(Viewer.of(request), options)) | {"house": house}
