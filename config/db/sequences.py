"""An id is never used again: the moderators' log, and links in old mail, may still name it."""

from typing import Any

from django.apps.registry import Apps
from django.db import connection
from django.db.models import AutoField, Model
from django.db.models.signals import post_migrate


def last_given(model: type[Model]) -> int:
    """Whether or not its row is still there. 0 if there is none, or the table has no counter."""
    if not isinstance(model._meta.pk, AutoField):
        return 0
    table, column = model._meta.db_table, model._meta.pk.column
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [table, column])
        return int(cursor.fetchone()[0] or 0)


def go_on_after(model: type[Model], last: int) -> None:
    if not isinstance(model._meta.pk, AutoField) or last <= last_given(model):
        return
    table, column = model._meta.db_table, model._meta.pk.column
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, column, last]
            )


def skip_those_in_the_log(apps: Apps) -> None:
    """All that is known of deleted rows, where the counters were not kept."""
    log = apps.get_model("admin", "LogEntry")._default_manager
    named = log.values_list("content_type__app_label", "content_type__model", "object_id")
    models = {model._meta.label_lower: model for model in apps.get_models()}
    for app, name, key in named.order_by().distinct():
        if (model := models.get(f"{app}.{name}")) and key and key.isdecimal():
            go_on_after(model, int(key))


def keep_through_migration(apps: Apps, plan: list[Any], **kwargs: Any) -> None:
    """SQLite alters a table by copying it, and the copy counts on from its highest row."""
    if connection.vendor != "sqlite" or not plan:
        return
    if "django_admin_log" in connection.introspection.table_names():
        skip_those_in_the_log(apps)
    before = {model._meta.label: last_given(model) for model in apps.get_models()}

    def put_back(apps: Apps, **kwargs: Any) -> None:
        post_migrate.disconnect(put_back)
        for model in apps.get_models():
            go_on_after(model, before.get(model._meta.label, 0))

    post_migrate.connect(put_back, weak=False)
