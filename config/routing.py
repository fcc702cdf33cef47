from typing import Any

from django.urls import path

from game.consumers import GameConsumer
from game.realtime.sockets import JsonSocket, UnknownRoute
from leaderboard import routing as boards
from leaderboard.races import routing as races


def socket(route: str, consumer: type[JsonSocket]) -> Any:
    application: Any = consumer.as_asgi()
    return path(route, application)


socket_patterns = [
    socket("ws/games/<str:game_id>/", GameConsumer),
    *(socket(route, consumer) for route, consumer in (boards.SOCKETS | races.SOCKETS).items()),
    socket("", UnknownRoute),
    socket("<path:rest>", UnknownRoute),
]
