"""An ended game, or the solver's line, as the replay page takes it."""

from typing import Any

from ..engine import Level, Mark, clashes
from ..engine.lines import placements, standing_steps
from ..engine.marks import on_piles, pile_numbers
from ..models import EXPIRE, Deal, Game


def replay(game: Game) -> dict[str, Any]:
    """An ended game in full. `times`, `hints` and `marks` count inherited moves too."""
    inherited = len(game.opening)
    return {
        "game": game.pk,
        "player": game.player_name,
        "bot": game.by_bot,
        **_dealt(game.deal),
        "moves": game.moves,
        "times": [0] * inherited + [ms for move, ms in game.log if move != EXPIRE],
        "hints": [inherited + v for v, _ in game.hints],
        "marks": game.mark_log,
        "opening": inherited,
        "score": game.score,
        "status": game.status,
    }


def marks_along(game: Game, moves: list[str]) -> dict[int, Mark]:
    """The game's marks as they stood where these moves leave it, less those that no longer fit."""
    start = game.deal.first_position()
    end = start.play_all(moves)
    placed = placements(standing_steps(start, game.moves))
    left = (step for step in placed if step.after.moves != end.moves[: len(step.after.moves)])
    marks = game.marks_by_card(next((step.number - 1 for step in left), len(game.moves)))
    numbers = pile_numbers(end.moves, end.level)
    unfit = {numbers[pile][depth] for pile, depth in clashes(end.layout, on_piles(end, marks))}
    return {card: mark for card, mark in marks.items() if card not in unfit}


def solver_line(deal: Deal) -> dict[str, Any]:
    """The stored winning line, in the shape of a replay."""
    end = deal.first_position().play_all(deal.solution)
    return {
        "player": "The solver",
        **_dealt(deal),
        "moves": deal.solution,
        "times": [],
        "hints": [],
        "marks": [],
        "opening": 0,
        "score": end.score().total,
        "status": end.status,
    }


def _dealt(deal: Deal) -> dict[str, Any]:
    rules = Level(deal.level).rules
    return {"deal": deal.cards, "level": deal.level, "piles": rules.piles, "peeks": rules.peeks}
