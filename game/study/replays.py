from typing import Any

from ..engine import Level
from ..models import EXPIRE, Deal, Game


def replay(game: Game) -> dict[str, Any]:
    """An ended game in full. `times`, `hints` and `marks` count inherited moves too."""
    inherited = len(game.opening)
    return {
        "game": game.pk,
        "player": game.player_name,
        "bot": game.by_bot,
        "deal": game.deal.cards,
        "level": game.deal.level,
        "piles": len(Level(game.deal.level).piles),
        "moves": game.moves,
        "times": [0] * inherited + [ms for move, ms in game.log if move != EXPIRE],
        "hints": [inherited + v for v, _ in game.hints],
        "marks": game.mark_log,
        "opening": inherited,
        "score": game.score,
        "status": game.status,
    }


def solver_line(deal: Deal) -> dict[str, Any]:
    """The stored winning line, in the shape of a replay."""
    end = deal.first_position().play_all(deal.solution)
    return {
        "player": "The solver",
        "deal": deal.cards,
        "level": deal.level,
        "piles": len(Level(deal.level).piles),
        "moves": deal.solution,
        "times": [],
        "hints": [],
        "marks": [],
        "opening": 0,
        "score": end.score().total,
        "status": end.status,
    }
