"""The one statement that every move runs. Building it with the ORM costs more than running it."""

import copy
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field

from ..engine import Position
from ..models import Game

_COMPARED = ("id", "v", "hint_count", "marks_v", "ranked")


def update_if_unchanged(game: Game, changes: dict[str, Any]) -> bool:
    """Write these fields unless the stored game differs from this copy in what a state shows."""
    connection = connections[DEFAULT_DB_ALIAS]
    statement, fields = _update_of(tuple(changes))
    values = [field.get_db_prep_save(changes[field.name], connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(statement, [*values, *(getattr(game, name) for name in _COMPARED)])
        return bool(cursor.rowcount)


def write(game: Game, position: Position, **changes: Any) -> Game | None:
    """The game with these changes stored, or None if another writer got in first."""
    if not update_if_unchanged(game, changes):
        return None
    written = copy.copy(game)
    vars(written).update(changes, position=position)
    return written


@cache
def _update_of(names: tuple[str, ...]) -> tuple[str, list[Field[Any, Any]]]:
    fields = [field for field in Game._meta.concrete_fields if field.name in names]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    condition = " AND ".join(f"{name} = %s" for name in _COMPARED)
    return f"UPDATE {Game._meta.db_table} SET {assignments} WHERE {condition}", fields
