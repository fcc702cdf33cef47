"""The messages of the race socket: counts, never cards. See docs/programming/sockets.md."""

from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from .state import Racer, Room

Message = dict[str, Any]


def room(room: Room) -> Message:
    me, (start, end) = room.me, room.race.window
    return {
        "type": "room",
        "phase": room.phase,
        "starts_in_ms": _until(start),
        "ends_in_ms": _until(end),
        "deal_ready": room.deal_is_ready,
        "host": room.host.player_id if room.host else None,
        "may_start": room.may_start,
        "table": me.game.get_absolute_url() if me and me.game and me.game.is_playing else None,
        "rematch": [seat.player_id for seat in room.rematch_seats],
        "players": [_player(racer, waiting=start is None) for racer in room.racers],
    }


def progress(player_id: int, state: Message) -> Message:
    """From a game's state, of which nothing else may leave here."""
    return {
        "type": "progress",
        "id": player_id,
        "moves": state["v"],
        "home": sum(state["view"]["foundations"]),
        "score": state["score"],
    }


def _player(racer: Racer, waiting: bool) -> Message:
    player = {"id": racer.seat.player_id, "name": racer.name, "place": racer.place}
    if game := racer.result:
        counts = {"moves": game.v, "home": game.home, "score": game.score}
        return player | {"status": game.status} | counts
    return player | {"status": "away" if waiting and not racer.seat.is_present else "ready"}


def _until(moment: datetime | None) -> int | None:
    if moment is None:
        return None
    return max(0, (moment - timezone.now()) // timedelta(milliseconds=1))
