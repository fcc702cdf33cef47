import datetime
from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Path, Query, Router, Schema

from accounts.models import User
from game import access, deal_kinds
from game.api.paging import Listing, Paging
from game.api.schemas import ERRORS
from game.engine import Level, Status
from game.models import Game
from game.service.refusals import SignInRequired
from game.service.viewer import Viewer

from ..boards.api import Rated
from ..ratings.public import PublicRating
from . import people, record

router = Router(tags=["players"])

PlayerId = Annotated[str, Path(pattern=r"^(me|[0-9]{1,18})$")]


class Player(Rated):
    id: int
    bot: bool


class ListedGame(Schema):
    game: str
    mode: str
    kind: Literal[*deal_kinds.KINDS] = Field(  # type: ignore[valid-type]
        description="With `level` and `number`, it names the deal."
    )
    level: Level
    number: int
    date: datetime.date | None = Field(description="Of a daily.")
    status: Status
    score: int
    hints: int
    ranked: bool
    started_at: datetime.datetime
    ended_at: datetime.datetime | None
    may_replay: bool


@router.get("players/{player_id}", response={200: Player, **ERRORS}, tags=["ratings"])
def player(request: HttpRequest, player_id: PlayerId) -> dict[str, Any]:
    """`player_id` is an account's id, or `me`. With no deals, the rating is a newcomer's."""
    found = player_named_by(request, player_id)
    rating = asdict(PublicRating.of(found))
    return {"id": found.pk, "player": found.username, "bot": found.is_bot} | rating


@router.get("players/{player_id}/games", response={200: Listing[ListedGame], **ERRORS})
def games(request: HttpRequest, player_id: PlayerId, paging: Query[Paging]) -> dict[str, Any]:
    """The latest begun first. Of another player's, only the ended games that a profile shows."""
    viewer = Viewer.of(request)
    listed = record.games_shown(player_named_by(request, player_id), viewer)
    ordered = listed.select_related("deal__daily").order_by("-started_at", "pk")
    return paging.of(ordered, lambda page: _games(page, viewer))


def player_named_by(request: HttpRequest, player_id: str) -> User:
    viewer = Viewer.of(request)
    wanted = viewer.user_id if player_id == "me" else int(player_id)
    if wanted is None:
        raise SignInRequired(_("A guest has no account. Sign in, or send a token."))
    return people.find_player(viewer, wanted)


def _games(page: list[Game], viewer: Viewer) -> Iterator[dict[str, Any]]:
    replayable = access.with_stock_open_to(viewer, [game.deal for game in page])
    for game in map(Game.current, page):
        deal, own = game.deal, ("mode", "status", "score", "ranked", "started_at", "ended_at")
        yield {name: getattr(game, name) for name in own} | {
            "game": game.pk,
            "kind": deal.kind,
            "level": deal.level,
            "number": deal.number,
            "date": deal.date,
            "hints": game.hint_count,
            "may_replay": not game.is_playing and deal in replayable,
        }
