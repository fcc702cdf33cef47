from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0019_begun_deals_leave_the_pool"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="lines",
            field=models.JSONField(
                help_text="The moves of the solver, two bots and the stars, to know a copy by.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="held",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Taken off as it ended, for repeating a known line, and not yet judged.",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="struck_at",
            field=models.DateTimeField(
                help_text="When a moderator took the result off the boards, or it was held.",
                null=True,
            ),
        ),
    ]
