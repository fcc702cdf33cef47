"""The only writer of games. Callers have already asked `game.access` who may do what."""

from .encounters import adopt_guest, note_stock_shown
from .forks import start_fork
from .starting import record_house_game, start_archive, start_daily, start_level
from .turns import Turn, charge_hint, expire_overdue, move, reload, settle

__all__ = [
    "Turn",
    "adopt_guest",
    "charge_hint",
    "expire_overdue",
    "move",
    "note_stock_shown",
    "record_house_game",
    "reload",
    "settle",
    "start_archive",
    "start_daily",
    "start_fork",
    "start_level",
]
