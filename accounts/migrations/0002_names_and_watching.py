from typing import Any

from django.db import migrations, models

import accounts.models
import accounts.names


def derive_keys(apps: Any, schema_editor: Any) -> None:
    for user in apps.get_model("accounts", "User").objects.iterator():
        user.save(update_fields=["name_skeleton", "name_outline"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AlterModelManagers("user", [("objects", accounts.models.UserManager())]),
        migrations.RemoveConstraint("user", "one_name_in_any_case"),
        migrations.AlterField(
            "user",
            "username",
            models.CharField(
                error_messages={"unique": "That name is taken."},
                max_length=24,
                unique=True,
                validators=[accounts.names.validate_username],
            ),
        ),
        migrations.AddField(
            "user",
            "watchable",
            models.BooleanField(
                db_default=True,
                default=True,
                help_text="Whether others may watch games in progress.",
            ),
        ),
        migrations.AddField(
            "user", "name_skeleton", accounts.models.NameKeyField(blank=True, editable=False)
        ),
        migrations.AddField(
            "user", "name_outline", accounts.models.NameKeyField(blank=True, editable=False)
        ),
        migrations.RunPython(derive_keys, migrations.RunPython.noop),
        migrations.AddConstraint(
            "user", models.UniqueConstraint(fields=["name_skeleton"], name="one_name_a_skeleton")
        ),
        migrations.AddConstraint(
            "user", models.UniqueConstraint(fields=["name_outline"], name="one_name_an_outline")
        ),
    ]
