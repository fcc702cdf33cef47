from game.realtime.sockets import JsonSocket

from .consumers import RaceConsumer

SOCKETS: dict[str, type[JsonSocket]] = {"ws/races/<str:race_id>/": RaceConsumer}
