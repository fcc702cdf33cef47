from datetime import datetime
from typing import Any, Literal

from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from game.api.paging import Listing, Paging
from game.api.schemas import ERRORS
from game.engine import Level
from game.service.viewer import Viewer

from ..boards.api import Paged, Total
from ..boards.options import Options
from ..profiles.api import player_named_by
from . import queries
from .boards import TournamentBoard
from .models import Entrant, Tournament

router = Router(tags=["tournaments"])


class ListedTournament(Schema):
    id: str
    name: str
    level: Level
    deals: int
    starts_at: datetime
    ends_at: datetime
    league_id: str | None
    joined: bool


class TournamentTotal(Total):
    scores: list[int | None] = Field(description="On each deal, once that game has ended.")


class TournamentStandings(Paged):
    phase: Literal["waiting", "running", "counting", "finished"]
    entries: list[TournamentTotal]
    me: TournamentTotal | None
    house: list[TournamentTotal]


@router.get("tournaments", response={200: Listing[ListedTournament], **ERRORS})
def tournaments(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """Your leagues', and any other that you joined or scheduled, the latest start first."""
    player = player_named_by(request, "me")
    joined = Exists(Entrant.objects.filter(tournament=OuterRef("pk"), player=player))
    own = queries.of_player(Viewer(player.pk)).annotate(deals=Count("rounds"), joined=joined)
    return paging.of(own.order_by("-starts_at", "pk"))


@router.get(
    "leaderboards/tournaments/{tournament_id}", response={200: TournamentStandings, **ERRORS}
)
def standings(request: HttpRequest, tournament_id: str, options: Query[Options]) -> dict[str, Any]:
    """For whoever has its id, or only for the members if it is a league's."""
    viewer = Viewer.of(request)
    board = TournamentBoard(Tournament.find(tournament_id, viewer))
    house = [entry.to_json() for entry in board.house()]
    return board.page(viewer, options).to_json() | {"house": house, "phase": board.phase}
