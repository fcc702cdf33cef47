"""The one statement that every move runs. Building it with the ORM costs more than running it."""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field

from ..models import Game


def update_if_unchanged(game: Game, changes: dict[str, Any]) -> bool:
    """Write these fields unless the stored `v` or hint count differs from this copy's."""
    connection = connections[DEFAULT_DB_ALIAS]
    statement, fields = _update_of(tuple(changes))
    values = [field.get_db_prep_save(changes[field.name], connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(statement, [*values, game.pk, game.v, game.hint_count])
        return bool(cursor.rowcount)


@cache
def _update_of(names: tuple[str, ...]) -> tuple[str, list[Field[Any, Any]]]:
    fields = [field for field in Game._meta.concrete_fields if field.name in names]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    condition = "id = %s AND v = %s AND hint_count = %s"
    return f"UPDATE {Game._meta.db_table} SET {assignments} WHERE {condition}", fields
