from typing import Any

from django.urls import include, path

from game.realtime.consumers import GameConsumer
from game.realtime.sockets import JsonSocket, UnknownRoute
from leaderboard.boards.consumers import BoardSocket
from leaderboard.leagues.live import TableSocket
from leaderboard.races.consumers import RaceConsumer
from leaderboard.tournaments.live import StandingsSocket

from .server.api import api

urlpatterns = [path("", include("frontend.urls")), path("api/v1/", api.urls)]

handler400 = "config.server.errors.bad_request"
handler403 = "config.server.errors.forbidden"
handler404 = "config.server.errors.not_found"
handler500 = "config.server.errors.server_error"

SOCKETS: dict[str, type[JsonSocket]] = {
    "ws/games/<str:game_id>/": GameConsumer,
    "ws/boards/daily/<str:day>/": BoardSocket,
    "ws/boards/levels/<str:level>/<int:number>/": BoardSocket,
    "ws/boards/leagues/<slug:league_id>/<str:span>/<str:day>/": TableSocket,
    "ws/boards/tournaments/<str:tournament_id>/": StandingsSocket,
    "ws/boards/tournaments/<str:tournament_id>/<int:number>/": StandingsSocket,
    "ws/races/<str:race_id>/": RaceConsumer,
    "": UnknownRoute,
    "<path:rest>": UnknownRoute,
}


def socket(route: str, consumer: type[JsonSocket]) -> Any:
    application: Any = consumer.as_asgi()
    return path(route, application)


socket_patterns = [socket(route, consumer) for route, consumer in SOCKETS.items()]
