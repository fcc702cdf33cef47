"""One backup format for SQLite and PostgreSQL: JSON lines, gzipped or not.

The first line names the migrations that were applied. Each table follows as a line with its
columns and the last id that it gave, and a line for each row. The last line counts the rows.
A restore rebuilds that very schema before it migrates on, which is why an old backup opens in
every later release.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import IO, Any

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Field, Model

from ..db import sequences

FORMAT = "calculation-backup"
VERSION = 1
# `migrate` fills these by itself, so rows in them do not make a database used.
_FILLED_BY_MIGRATE = ("auth_permission", "django_content_type")
_BATCH = 1000

Migrations = set[tuple[str, str]]


class BackupError(Exception):
    pass


def write_backup(output: IO[bytes]) -> int:
    """Write the database as of one moment, while play goes on. Returns the number of rows."""

    def put(line: object) -> None:
        output.write(json.dumps(line, default=_as_text).encode() + b"\n")

    rows = 0
    with _snapshot():
        executor = MigrationExecutor(connection)
        applied = set(executor.loader.applied_migrations)
        if not applied:
            raise BackupError("The database is empty. Check DATABASE_URL or CALCULATION_DATA_DIR.")
        put({"format": FORMAT, "version": VERSION, "migrations": sorted(applied)})
        for table, model in sorted(_tables(executor, applied).items()):
            fields = _stored_fields(model)
            put({"table": table, "columns": list(fields), "last_id": sequences.last_given(model)})
            values = model._base_manager.values_list(*(field.attname for field in fields.values()))
            for row in values.order_by("pk").iterator():
                put(row)
                rows += 1
    put({"rows": rows})
    return rows


def restore_backup(source: IO[bytes]) -> int:
    """Fill an empty database from a backup, whole or not at all. Returns the number of rows."""
    migrations, last_ids, rows = _check(source)
    executor = MigrationExecutor(connection)
    tables = _tables(executor, migrations)
    if _is_used() or not set(executor.loader.applied_migrations) <= migrations:
        raise BackupError("This database is already in use. Restore into a new, empty one.")
    to_latest = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in to_latest if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(sorted(migrations), plan)

    with transaction.atomic(), connection.cursor() as cursor:
        for table in _FILLED_BY_MIGRATE:
            cursor.execute(f"DELETE FROM {table}")
        for heading, batch in _batches(source):
            fields = _stored_fields(tables[heading["table"]])
            _insert(cursor, heading["table"], [fields[name] for name in heading["columns"]], batch)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
        for table, last_id in last_ids.items():
            sequences.go_on_after(tables[table], last_id)
        sequences.skip_those_in_the_log(tables["django_admin_log"]._meta.apps)
    call_command("migrate", verbosity=0, interactive=False)
    return rows


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # Not `atomic`, which takes the write lock here and would stop every game.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield


def _tables(executor: MigrationExecutor, migrations: Migrations) -> dict[str, type[Model]]:
    """The models as they were after these migrations."""
    if unknown := migrations - set(executor.loader.graph.nodes):
        raise BackupError(f"The data is from a newer release ({'.'.join(min(unknown))}). Upgrade.")
    state = executor.loader.project_state(sorted(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def _stored_fields(model: type[Model]) -> dict[str, Field[Any, Any]]:
    fields = (field for field in model._meta.concrete_fields if not field.generated)
    return {str(field.column): field for field in fields}


def _is_used() -> bool:
    tables = set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table in tables - {"django_migrations", *_FILLED_BY_MIGRATE}:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def _insert(cursor: Any, table: str, fields: list[Field[Any, Any]], rows: list[Any]) -> None:
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    cursor.executemany(
        f"INSERT INTO {quote(table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})",
        [
            [
                field.get_db_prep_save(field.to_python(value), connection)
                for field, value in zip(fields, row, strict=True)
            ]
            for row in rows
        ],
    )


def _check(source: IO[bytes]) -> tuple[Migrations, dict[str, int], int]:
    """Read the whole file before anything is written."""
    lines = _lines(source)
    header = last = next(lines, None)
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BackupError("This is not a backup made by `manage.py backup`.")
    if header.get("version") != VERSION:
        raise BackupError("The backup is from a newer release. Upgrade.")
    rows, last_ids = 0, {}
    for last in lines:
        rows += isinstance(last, list)
        if isinstance(last, dict) and "last_id" in last:
            last_ids[last["table"]] = int(last["last_id"])
    if last != {"rows": rows}:
        raise BackupError("The backup is incomplete: rows or its last line are missing.")
    return {(app, name) for app, name in header["migrations"]}, last_ids, rows


def _batches(source: IO[bytes]) -> Iterator[tuple[dict[str, Any], list[Any]]]:
    heading: dict[str, Any] = {}
    batch: list[Any] = []
    for line in _lines(source):
        if batch and (isinstance(line, dict) or len(batch) == _BATCH):
            yield heading, batch
            batch = []
        if isinstance(line, dict):
            heading = line
        else:
            batch.append(line)


def _lines(source: IO[bytes]) -> Iterator[Any]:
    source.seek(0)
    is_gzipped = source.read(2) == b"\x1f\x8b"
    source.seek(0)
    try:
        for line in gzip.GzipFile(fileobj=source) if is_gzipped else source:
            if line.strip():
                yield json.loads(line)
    except (OSError, EOFError, ValueError, RecursionError, zlib.error) as error:
        raise BackupError(f"The file is damaged, or is not a backup ({error}).") from error


def _as_text(value: object) -> str:
    # Django's own encoder would cut off the microseconds that order equal scores.
    return value.isoformat() if isinstance(value, date) else str(value)
