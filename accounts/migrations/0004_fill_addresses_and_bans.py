from typing import Any

from django.db import migrations

from accounts import names

BATCH = 1000


def derive_search_keys(apps: Any, schema_editor: Any) -> None:
    users, after = apps.get_model("accounts", "User").objects, 0
    while batch := list(users.filter(pk__gt=after).order_by("pk").only("username")[:BATCH]):
        for user in batch:
            user.name_search = names.search_key(user.username)
        users.bulk_update(batch, ["name_search"])
        after = batch[-1].pk


def end_sessions_of_the_banned(apps: Any, schema_editor: Any) -> None:
    apps.get_model("accounts", "User").objects.filter(is_active=False).update(times_banned=1)


def show_hidden_addresses(apps: Any, schema_editor: Any) -> None:
    """A change that was never confirmed left the account's field empty, though resets worked."""
    users = apps.get_model("accounts", "User").objects
    rows = apps.get_model("account", "EmailAddress").objects
    for row in list(rows.filter(user__email="").order_by("-primary", "-verified", "-pk")):
        if users.filter(pk=row.user_id, email="").update(email=row.email):
            rows.filter(pk=row.pk).update(primary=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_addresses_bans_and_mail"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (derive_search_keys, end_sessions_of_the_banned, show_hidden_addresses)
    ]
