"""Paying for a hint once, and keeping it so that asking again repeats it."""

from typing import Any

from django.utils import timezone

from ..advisor import Advice
from ..engine import STOCK, UNDO
from ..models import Game
from .sql import write
from .turns import Turn, reload

MOST_KEPT = 50


def charge_hint(game: Game, v: int, advice: Advice | None = None) -> Turn:
    """Charge for a hint at `v`, unless this view is paid for. Not applied if the game moved on."""
    # A charge is conditional on the count of hints, so it needs no fresh copy to begin from.
    if game.v == v and game.current().is_playing:
        changes = _changes(game, advice)
        if "hint_count" in changes and (charged := write(game, game.position, **changes)):
            return Turn(charged, applied=True)
    while (game := reload(game)).v == v and game.is_playing:
        changes = _changes(game, advice)
        if charged := write(game, game.position, **changes) if changes else game:
            return Turn(charged, applied=True)
    return Turn(game)


def _changes(game: Game, advice: Advice | None) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if advice and not kept_advice(game):
        changes["advice"] = _kept_with(game, advice)
    # A doubt about whether the piles can be cleared goes the player's way.
    plays_out = advice and not advice.locked and not game.position.turned
    if not (plays_out or game.rules.coach) and game.position.moves not in _hinted_lines(game):
        count = game.hint_count + 1
        changes |= {
            "hints": [*game.hints, [game.v, game.time_of(timezone.now())]],
            "hint_count": count,
            "score": game.position.score(count).total,
        }
    return changes


def kept_advice(game: Game) -> Advice | None:
    """The hint that was given for this view."""
    kept = game.advice.get(_view_key(game))
    # During an upgrade the release before still keeps English. That hint is found again, for free.
    return Advice(**kept) if kept and not isinstance(kept["reason"], str) else None


def had_hint_lately(game: Game) -> bool:
    """For this stock card, or the one before."""
    return any(int(key.partition(":")[0]) >= game.position.placed - 1 for key in game.advice)


def _kept_with(game: Game, advice: Advice) -> dict[str, Any]:
    # Only undo brings a view back, and it stops at the last stock card.
    turn = f"{game.position.placed}:"
    others = [(key, kept) for key, kept in game.advice.items() if key.startswith(turn)]
    return dict(others[-MOST_KEPT:]) | {_view_key(game): vars(advice)}


def _view_key(game: Game) -> str:
    moves = game.position.moves
    turn_began = max((at + 1 for at, move in enumerate(moves) if move[0] == STOCK), default=0)
    return f"{game.position.placed}:{''.join(moves[turn_began:])}"


def _hinted_lines(game: Game) -> set[tuple[str, ...]]:
    """The standing moves at each charged hint. Within one game they identify the view."""
    charged_at = {v for v, _ in game.hints}
    standing = list(game.opening)
    lines = {tuple(standing)} if 0 in charged_at else set()
    for v, (entry, _) in enumerate(game.log, start=1):
        if entry == UNDO:
            standing.pop()
        else:
            standing.append(entry)
        if v in charged_at:
            lines.add(tuple(standing))
    return lines
