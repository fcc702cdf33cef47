from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0016_choices_from_tables")]

    # The column keeps its name, so no row is touched.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("game", "apart", "bot_ranked"),
                migrations.AlterField(
                    "game",
                    "bot_ranked",
                    models.BooleanField(
                        db_column="apart",
                        db_default=False,
                        default=False,
                        help_text="A bot account's, where a person's is ranked.",
                    ),
                ),
            ]
        )
    ]
