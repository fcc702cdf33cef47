"""Queries of the busiest paths, turned into SQL once. That takes the ORM longer than a read does.

    @compiled
    def _games_on(viewer: Viewer, deal_id: int) -> GameQuerySet:
        return Game.objects.of(viewer).filter(deal=deal_id).playing()

A call gives the rows as a list. The function itself runs once for each shape of its arguments,
on placeholders. So it may only hand an argument to the ORM, or ask whether it is empty, and it
takes the time from `now`. An argument is a number, a text, a date, a collection of one of those
for an `__in`, a flag or a `Viewer`.
"""

import copy
import re
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from contextvars import ContextVar
from functools import lru_cache, wraps
from itertools import count, islice
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from django.core.exceptions import EmptyResultSet
from django.db import connections
from django.db.models import BigIntegerField, Expression, Field, QuerySet, Value
from django.utils import timezone

from .viewer import Viewer

Args = TypeVarTuple("Args")
Row = TypeVar("Row")

MOST_SHAPES = 32
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_NOW = 0  # its place among a call's values

_is_compiling = ContextVar("is_compiling", default=False)


def compiled(build: Callable[[*Args], QuerySet[Any, Row]]) -> Callable[[*Args], list[Row]]:
    @lru_cache(MOST_SHAPES)
    def statement_for(shapes: tuple[Any, ...]) -> Callable[[list[Any]], list[Any]]:
        places, token = count(_NOW + 1), _is_compiling.set(True)
        try:
            return _statement(build(*(_placeholder(shape, places) for shape in shapes)))
        finally:
            _is_compiling.reset(token)

    @wraps(build)
    def rows(*arguments: *Args) -> list[Row]:
        values = [timezone.now()]
        return statement_for(tuple(_shape(each, values) for each in arguments))(values)

    return rows


def now() -> Any:
    """For a filter. In a compiled query it is the time of each call."""
    return (
        _Placeholder([_NOW], _field_for(timezone.now())) if _is_compiling.get() else timezone.now()
    )


class _Shape(NamedTuple):
    field: type[Field[Any, Any]]
    length: int


class _Parameter(NamedTuple):
    place: int
    field: Field[Any, Any]


class _Placeholder(Expression):
    def __init__(self, places: list[int], field: type[Field[Any, Any]]) -> None:
        super().__init__(output_field=field())
        self.places = places

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        parameters = [_Parameter(place, self.output_field) for place in self.places]
        return f"({', '.join(['%s'] * len(parameters))})", parameters

    def get_group_by_cols(self) -> list[Any]:
        return []


def _shape(argument: Any, values: list[Any]) -> Any:
    """What the SQL depends on. The rest is added to `values`."""
    if isinstance(argument, Viewer):
        return Viewer(_shape(argument.user_id, values), _shape(argument.guest, values))
    if argument is None or argument == "" or isinstance(argument, bool):
        return argument
    listed = list(argument) if isinstance(argument, list | tuple | set | frozenset) else [argument]
    if not listed:
        return ()
    # A repeat changes nothing in an `IN`, and lists of like lengths then share their SQL.
    length = 1 << (len(listed) - 1).bit_length()
    values += listed + listed[-1:] * (length - len(listed))
    return _Shape(_field_for(listed[0]), length)


_fields: dict[type, type[Field[Any, Any]]] = {}


def _field_for(value: Any) -> type[Field[Any, Any]]:
    if type(value) not in _fields:
        is_number = isinstance(value, int)  # an id may pass 32 bits
        _fields[type(value)] = BigIntegerField if is_number else type(Value(value).output_field)
    return _fields[type(value)]


def _placeholder(shape: Any, places: Iterator[int]) -> Any:
    if isinstance(shape, Viewer):
        return Viewer(_placeholder(shape.user_id, places), _placeholder(shape.guest, places))
    if isinstance(shape, _Shape):
        return _Placeholder(list(islice(places, shape.length)), shape.field)
    return shape


def _statement(queryset: QuerySet[Any, Row]) -> Callable[[list[Any]], list[Row]]:
    compiler = queryset.query.chain().get_compiler(queryset.db)
    try:
        sql, parameters = compiler.as_sql()
    except EmptyResultSet:
        return lambda values: []
    if any(_DATE.match(str(each)) for each in parameters):
        raise ValueError("A compiled query would keep this date for good. Make it an argument.")

    def rows(values: list[Any]) -> list[Row]:
        # Django runs the SQL and builds the rows, as for any query.
        ready: Any = copy.copy(compiler)
        ready.connection = connection = connections[queryset.db]
        filled = tuple(
            each.field.get_db_prep_value(values[each.place], connection)
            if isinstance(each, _Parameter)
            else each
            for each in parameters
        )
        ready.as_sql = lambda: (sql, filled)
        fresh: Any = queryset.all()
        fresh.query.get_compiler = lambda *args, **kwargs: ready
        connection.ensure_connection()
        with getattr(connection.connection, "keeping_plans", nullcontext)():
            return list(fresh)

    return rows
