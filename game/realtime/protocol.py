"""The messages of the game socket. docs/protocol.md describes them."""

from datetime import timedelta
from typing import Any

from ..advisor import Advice
from ..engine import MalformedMove, check_move
from ..models import Game
from ..service.refusals import Refusal

Message = dict[str, Any]


def game_group(game_id: str) -> str:
    return f"game.{game_id}"


def state(game: Game) -> Message:
    """Built from the view alone, so it cannot hold a face-down card."""
    return {
        "type": "state",
        "game": game.pk,
        "v": game.v,
        "status": game.status,
        "score": game.score,
        "hints": game.hint_count,
        "view": game.position.view().to_json(),
        "legal": game.position.legal(),
        "mode": game.mode,
        "ranked": game.ranked,
        "elapsed_ms": game.duration // timedelta(milliseconds=1),
    }


def hint(game: Game, advice: Advice) -> Message:
    return {
        "type": "hint",
        "v": game.v,
        "move": advice.move,
        "reason": advice.reason,
        "chance": advice.chance,
        "locked": advice.locked,
        "score": game.score,
        "hints": game.hint_count,
    }


def read_v(message: Message) -> int:
    v = message.get("v")
    if type(v) is not int or v < 0:
        raise Refusal("bad_field", '"v" must be a whole number: the v of your latest state.')
    return v


def read_move(message: Message) -> str:
    move = message.get("move")
    if not isinstance(move, str):
        raise Refusal("bad_field", '"move" must be a string, such as "sb" or "undo".')
    try:
        return check_move(move)
    except MalformedMove as error:
        raise Refusal("bad_move", str(error)) from error
