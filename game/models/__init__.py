from .deals import GRADE_NAMES, GRADES, Daily, Deal, level_choices
from .games import (
    ENDED_AT,
    EXPIRE,
    GAME_ID_LENGTH,
    Encounter,
    Game,
    GameQuerySet,
    Owned,
    OwnedQuerySet,
    is_game_id,
    new_game_id,
)
from .reviews import Loss, Review
