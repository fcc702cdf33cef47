from game.realtime.sockets import JsonSocket

SOCKETS: dict[str, type[JsonSocket]] = {}
