from typing import Any, cast

from django.urls import include, path

from game.realtime.consumers import GameConsumer
from game.realtime.sockets import JsonSocket, UnknownRoute
from leaderboard.boards.consumers import BoardSocket
from leaderboard.leagues.live import TableSocket
from leaderboard.races.consumers import RaceConsumer
from leaderboard.tournaments.live import StandingsSocket

from .http.api import api

urlpatterns = [path("api/v1/", api.urls), path("", include("frontend.urls"))]

handler400 = "config.http.errors.bad_request"
handler403 = "config.http.errors.forbidden"
handler404 = "config.http.errors.not_found"
handler500 = "config.http.errors.server_error"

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


socket_patterns = [path(route, cast(Any, each.as_asgi())) for route, each in SOCKETS.items()]
