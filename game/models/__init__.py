from .deals import GRADE_NAMES, GRADES, Daily, Deal
from .games import (
    EXPIRE,
    GAME_ID_LENGTH,
    Encounter,
    Game,
    GameQuerySet,
    Owned,
    OwnedQuerySet,
    new_game_id,
)
from .reviews import Loss, Review

__all__ = [
    "EXPIRE",
    "GAME_ID_LENGTH",
    "GRADES",
    "GRADE_NAMES",
    "Daily",
    "Deal",
    "Encounter",
    "Game",
    "GameQuerySet",
    "Loss",
    "Owned",
    "OwnedQuerySet",
    "Review",
    "new_game_id",
]
