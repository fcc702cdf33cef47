"""Keeping the pool ahead of its keenest player."""

import random

from django.conf import settings
from django.db.models import Count, Max

from game.puzzles.models import Puzzle, Try

MOST_PUZZLES = 20_000
GAMES_A_BATCH = 8


def shortfall() -> int:
    rated = Try.objects.filter(change__isnull=False).values("player", "guest")
    most_met = rated.annotate(met=Count("pk")).aggregate(most=Max("met", default=0))["most"]
    wanted = min(MOST_PUZZLES, most_met + settings.PUZZLES_AHEAD) if settings.PUZZLES_AHEAD else 0
    return max(0, int(wanted) - Puzzle.objects.pool().count())


def find_some(rng: random.Random | None = None) -> bool:
    """Store the puzzles of a few games. True if more are wanted.

    Two workers at once store a few too many, which does no harm.
    """
    if not (missing := shortfall()):
        return False
    # This loads numba, which a process that merely imports the tasks should be spared.
    from .finding import puzzles_of_a_game

    rng = rng or random.SystemRandom()
    found = [puzzle for _ in range(GAMES_A_BATCH) for puzzle in puzzles_of_a_game(rng)]
    Puzzle.objects.bulk_create(found)
    return len(found) < missing
