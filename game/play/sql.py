"""The statements of moves and starts. Building one with the ORM costs more than running it."""

from functools import cache
from typing import Any, NamedTuple

import orjson
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Field, Model

from ..engine import Position
from ..models import Game, GameQuerySet
from ..service.compiled import compiled

_COMPARED = ("id", "v", "hint_count", "marks_v", "ranked")
# What else can change under a game in progress, and decides where its result goes.
_COMPARED_AT_THE_END = (*_COMPARED, "guest", "bot_ranked", "stock_seen")
# What an ordinary move changes. None of it is indexed, so PostgreSQL updates the row in place.
PLAIN = ("log", "v", "score", "home", "mark_log", "marks_v")

# `update_each` as one statement, for plain changes on PostgreSQL.
# A locked game is left out, so that it holds up no other, and two batches cannot deadlock.
UPDATE_MANY = f"""
UPDATE {Game._meta.db_table} AS game
SET log = m->6, v = (m->7)::int, score = (m->8)::int, home = (m->9)::int,
    mark_log = m->10, marks_v = (m->11)::int
FROM jsonb_array_elements($1::jsonb) AS m, LATERAL (
    SELECT id FROM {Game._meta.db_table}
    WHERE id = m->>1 AND v = (m->2)::int AND hint_count = (m->3)::int
        AND marks_v = (m->4)::int AND ranked = (m->5)::bool
    FOR NO KEY UPDATE SKIP LOCKED
) AS unchanged
WHERE game.id = unchanged.id
RETURNING (m->0)::int
"""


class Change(NamedTuple):
    """New fields for a game, worked out from this copy of it and not stored yet."""

    game: Game
    position: Position
    fields: dict[str, Any]

    @property
    def is_plain(self) -> bool:
        return self.fields.keys() <= set(PLAIN)

    def applied(self) -> Game:
        # Not `copy.copy`, which takes a model through its pickling.
        changed = object.__new__(Game)
        vars(changed).update(vars(self.game), **self.fields, position=self.position)
        return changed


@compiled
def read(game_id: str) -> GameQuerySet:
    return Game.objects.filter(pk=game_id)


def insert(row: Model) -> bool:
    """False if a unique constraint has its place taken, which needs no savepoint to find out."""
    connection = connections[DEFAULT_DB_ALIAS]
    statement, fields = _insert_of(type(row))
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        return bool(cursor.rowcount)


def update_if_unchanged(game: Game, changes: dict[str, Any]) -> bool:
    """Write these fields unless the stored game differs from this copy in what a state shows."""
    connection = connections[DEFAULT_DB_ALIAS]
    compared = _COMPARED_AT_THE_END if "ended_at" in changes else _COMPARED
    statement, fields = _update_of(tuple(changes), compared)
    values = [field.get_db_prep_save(changes[field.name], connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(statement, [*values, *(getattr(game, name) for name in compared)])
        return bool(cursor.rowcount)


def write(game: Game, position: Position, **changes: Any) -> Game | None:
    """The game with these changes stored, or None if another writer got in first."""
    return Change(game, position, changes).applied() if update_if_unchanged(game, changes) else None


def update_each(changes: list[Change]) -> set[int]:
    """The indexes of those that were stored, all in one commit."""
    with transaction.atomic():
        return {n for n, each in enumerate(changes) if update_if_unchanged(each.game, each.fields)}


def rows_of(changes: list[Change]) -> bytes:
    """The argument of `UPDATE_MANY`: each one's index, `_COMPARED` and `PLAIN`."""
    rows = []
    for index, (game, _, fields) in enumerate(changes):
        was = vars(game)
        rows.append([index, *map(was.get, _COMPARED), *(fields.get(x, was[x]) for x in PLAIN)])
    return orjson.dumps(rows)


@cache
def _insert_of(model: type[Model]) -> tuple[str, list[Field[Any, Any]]]:
    fields = [field for field in model._meta.concrete_fields if not field.auto_created]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    row = f"({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    return f"INSERT INTO {model._meta.db_table} {row} ON CONFLICT DO NOTHING", fields


@cache
def _update_of(
    names: tuple[str, ...], compared: tuple[str, ...]
) -> tuple[str, list[Field[Any, Any]]]:
    fields = [field for field in Game._meta.concrete_fields if field.name in names]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    column_of = {field.name: field.column for field in Game._meta.concrete_fields}
    condition = " AND ".join(f"{column_of[name]} = %s" for name in compared)
    return f"UPDATE {Game._meta.db_table} SET {assignments} WHERE {condition}", fields
