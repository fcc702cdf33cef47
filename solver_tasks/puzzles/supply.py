"""Keeping each pool ahead of its keenest player."""

import random

from django.conf import settings
from django.db.models import Count, Max

from game.engine import Level
from game.puzzles.models import Puzzle, Try

MOST_PUZZLES = 20_000  # in a pool
GAMES_A_BATCH = 8
POOLS = tuple(level for level in Level if level is level.pool)


def shortfall(level: Level = Level.CLASSIC) -> int:
    pool = Puzzle.objects.pool().for_level(level)
    rated = Try.objects.filter(change__isnull=False, puzzle__in=pool).values("player", "guest")
    most_met = rated.annotate(met=Count("pk")).aggregate(most=Max("met", default=0))["most"]
    wanted = min(MOST_PUZZLES, most_met + settings.PUZZLES_AHEAD) if settings.PUZZLES_AHEAD else 0
    return max(0, int(wanted) - pool.count())


def find_some() -> bool:
    """Store the puzzles of a few games for the pool that lacks most. True if more are wanted.

    Two workers at once store a few too many, which does no harm.
    """
    missing = {level: shortfall(level) for level in POOLS}
    level = max(POOLS, key=missing.__getitem__)
    if not missing[level]:
        return False
    # This loads numba, which a process that merely imports the tasks should be spared.
    from .finding import puzzles_of_a_game

    rng = random.SystemRandom()
    found = [puzzle for _ in range(GAMES_A_BATCH) for puzzle in puzzles_of_a_game(rng, level)]
    Puzzle.objects.bulk_create(found)
    return len(found) < missing.pop(level) or any(missing.values())
