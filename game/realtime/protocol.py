"""The messages of the game socket. docs/programming/sockets.md describes them."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from .. import play
from ..advisor import Advice, Lock
from ..advisor.coach import Objection
from ..engine import PILES, STOCK, MalformedMove, Mark, check_move, clashes
from ..engine.marks import read_mark
from ..models import Game
from ..service import limits
from ..service.refusals import Refusal
from ..wording import say

Message = dict[str, Any]


def game_group(game_id: str) -> str:
    return f"game.{game_id}"


def state(game: Game) -> Message:
    """Built from the view alone, so it cannot hold a face-down card."""
    marks = game.marks
    return {
        "type": "state",
        "game": game.pk,
        "v": game.v,
        "status": game.status,
        "score": game.score,
        "hints": game.hint_count,
        "view": game.position.view().to_json(),
        "legal": play.legal_moves(game),
        "mode": game.mode,
        "ranked": game.ranked,
        "held": game.held,
        "elapsed_ms": game.duration // timedelta(milliseconds=1),
        "pauses_at_ms": game.pauses_at_ms,
        "debt": _debt(game),
        "marks": marks,
        "marks_v": game.marks_v,
        "clashes": clashes(game.position.layout, marks) if game.mark_log else [],
    }


def hint(game: Game, advice: Advice) -> Message:
    return {
        "type": "hint",
        "v": game.v,
        "move": advice.move,
        "reason": say(*advice.reason),
        "chance": advice.chance,
        "locked": advice.locked,
        "marks": advice.marks,
        "mark": advice.mark,
        "cards": advice.cards,
        "score": game.score,
        "hints": game.hint_count,
        "debt": _debt(game),
    }


def check(game: Game, lock: Lock | None, may_go_back: bool) -> Message:
    return {
        "type": "check",
        "v": game.v,
        "locked": lock.cards if lock else [],
        "reason": say(lock.reason) if lock else "",
        "undo_helps": bool(lock and lock.undo_helps),
        "may_go_back": bool(lock and may_go_back),
    }


def coached_hint(hint: Message, options: Iterable[tuple[str, float]]) -> Message:
    return hint | {"options": [{"move": move, "chance": chance} for move, chance in options]}


def objection(v: int, move: str, objection: Objection) -> Message:
    words = {"reason": say(objection.reason), "instead": say(objection.instead)}
    return {"type": "objection", "v": v, "move": move, **objection._asdict(), **words}


def error(refusal: Refusal) -> Message:
    return {"type": "error", **refusal.to_json()}


def read_message(text: str | bytes) -> Message:
    message = limits.parse_json(text)
    if not isinstance(message, dict):
        raise Refusal(
            "bad_json",
            # Translators: keep "type" as it is.
            _('A message is a JSON object with a "type".'),
        )
    return message


def read_type(message: Message, known: Collection[str]) -> str:
    kind = message.get("type")
    if not isinstance(kind, str) or kind not in known:
        # Translators: keep "type" as it is.
        rule = _('"type" must be one of: {types}.')
        raise Refusal("unknown_type", rule.format(types=", ".join(known)))
    return kind


def read_v(message: Message) -> int:
    v = message.get("v")
    if type(v) is not int or v < 0:
        raise Refusal(
            "bad_field",
            # Translators: keep v, which names a field. A state is a message from the server.
            _('"v" must be a whole number: the v of your latest state.'),
        )
    return v


def read_move(message: Message) -> str:
    move = message.get("move")
    if not isinstance(move, str):
        raise Refusal(
            "bad_field",
            # Translators: keep the quoted words as they are.
            _('"move" must be a string, such as "sb" or "undo".'),
        )
    try:
        return check_move(move)
    except MalformedMove as error:
        raise Refusal("bad_move", say(*error.args)) from error


def read_parking_mark(message: Message, move: str) -> Mark:
    mark = read_mark(message.get("mark"))
    if mark and not (move[0] == STOCK and move[1] in PILES):
        raise Refusal("bad_mark", _("Only a move that parks the turned card takes a mark."))
    return mark


def read_new_mark(message: Message) -> Mark:
    if "mark" not in message:
        raise Refusal(
            "bad_mark",
            # Translators: keep "mark" and null as they are.
            _('"mark" is missing. Send null to clear one.'),
        )
    return read_mark(message["mark"])


def read_marks_v(message: Message, default: int | None) -> int | None:
    seen = message.get("marks_v")
    if seen is not None and type(seen) is not int:
        raise Refusal(
            "bad_field",
            # Translators: keep marks_v, which names a field.
            _('"marks_v" must be the marks_v of your latest state.'),
        )
    return default if seen is None else seen


def _debt(game: Game) -> int:
    return game.position.score(game.hint_count).debt if game.hint_count else 0
