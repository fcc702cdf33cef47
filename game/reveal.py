"""Admitting whoever sent a request to a deal's cards. `access` decides."""

from django.http import HttpRequest

from . import access, play
from .models import Deal, Game
from .service.viewer import Viewer

# In a new guest's session, until they show that they keep cookies.
FIRST_SIGHT = "first_sight"


def agrees(request: HttpRequest) -> bool:
    """Whether the sender has said to go on though it unranks their game. A link cannot say it."""
    from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return request.GET.get("unrank") == "1" and not from_elsewhere


def stock(request: HttpRequest, deal: Deal) -> None:
    access.admit_to_stock(Viewer.of(request), deal, unrank=agrees(request))
    _keep_first_sight(request, deal)


def table(request: HttpRequest, game: Game) -> None:
    access.admit_to_table(Viewer.of(request), game, unrank=agrees(request))
    _keep_first_sight(request, game.deal, only_watched=game.pk)


def replay(request: HttpRequest, *games: Game) -> None:
    """Of games on one deal."""
    access.admit_to_replay(Viewer.of(request), *games, unrank=agrees(request))
    _keep_first_sight(request, games[0].deal)


def store_first_sight(request: HttpRequest) -> None:
    deal_id, only_watched = request.session.pop(FIRST_SIGHT, (None, ""))
    if deal_id and (deal := Deal.objects.filter(pk=deal_id).first()):
        play.note_stock_shown(Viewer.remembered(request), deal, only_watched)


def _keep_first_sight(request: HttpRequest, deal: Deal, only_watched: str = "") -> None:
    if not Viewer.of(request).known:
        Viewer.remembered(request)
        request.session[FIRST_SIGHT] = deal.pk, only_watched
