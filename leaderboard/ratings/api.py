from dataclasses import asdict
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Path, Query, Router, Schema

from game.api.schemas import ERRORS
from game.service.refusals import SignInRequired
from game.service.viewer import Viewer

from ..api import Paged, paged
from ..boards.options import Options
from ..profiles import people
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


class RatedLine(Rated):
    rank: int | None
    player_id: int


class Ratings(Paged):
    entries: list[RatedLine]
    me: RatedLine | None
    house: list[RatedLine]


@router.get("players/{player_id}", response={200: Player, **ERRORS})
def player(
    request: HttpRequest, player_id: Annotated[str, Path(pattern=r"^(me|[0-9]{1,18})$")]
) -> dict[str, Any]:
    """`player_id` is an account's id, or `me`. With no deals, the rating is a newcomer's."""
    wanted = Viewer.of(request).user_id if player_id == "me" else int(player_id)
    if wanted is None:
        raise SignInRequired("A guest has no rating. Sign in or sign up first.")
    found = people.find_player(wanted)
    return {"id": found.pk, "player": found.username} | asdict(Shown.of(found))


@router.get("leaderboards/rating", response={200: Ratings, **ERRORS})
def rating_board(request: HttpRequest, options: Query[Options]) -> dict[str, Any]:
    """Those with a rated deal in the last 30 days. `hints` makes no difference here."""
    house = [entry.to_json() for entry in board.house()]
    return paged(board.page(Viewer.of(request), options)) | {"house": house}
