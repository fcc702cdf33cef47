from game.realtime.sockets import JsonSocket

from .boards.consumers import BoardSocket

SOCKETS: dict[str, type[JsonSocket]] = {
    "ws/boards/daily/<str:day>/": BoardSocket,
    "ws/boards/levels/<str:level>/<int:number>/": BoardSocket,
}
