"""A game's marks are a log of changes, so that a replay shows each as it stood."""

from collections.abc import Mapping
from typing import Any

from ..engine import Mark
from ..models import Game

# Past this many changes only the latest of each card is kept.
MAX_ENTRIES = 500


def with_marks(game: Game, by_card: Mapping[int, Mark], made: int) -> dict[str, Any]:
    """The fields to write so that these cards have these marks once `made` moves are made."""
    log = [entry for entry in game.mark_log if entry[0] != made or entry[1] not in by_card]
    log += [[made, card, mark] for card, mark in by_card.items()]
    if len(log) > MAX_ENTRIES:
        log = sorted({entry[1]: entry for entry in log}.values(), key=lambda entry: entry[0])
    return {"mark_log": log, "marks_v": game.marks_v + 1}
