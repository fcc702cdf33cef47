import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("game", "0020_held_games"),
        ("leagues", "0001_initial"),
        ("tournaments", "0002_seen_rounds"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="NameScan",
            fields=[
                ("table", models.CharField(max_length=16, primary_key=True, serialize=False)),
                (
                    "word_list",
                    models.CharField(help_text="A digest of the list that it uses.", max_length=64),
                ),
                (
                    "reached",
                    models.CharField(
                        default="", help_text="The last id that it checked.", max_length=32
                    ),
                ),
                ("finished_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Case",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        db_index=True, help_text="The reason and the subject.", max_length=64
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("name", "Name"),
                            ("cheating", "Cheating"),
                            ("harassment", "Harassment"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "name",
                    models.TextField(
                        default="", help_text="The name that was objected to, or accepted."
                    ),
                ),
                (
                    "flagged",
                    models.BooleanField(
                        default=False, help_text="One of the site's checks raised it."
                    ),
                ),
                (
                    "copied_line",
                    models.CharField(default="", help_text="Of a held game.", max_length=16),
                ),
                ("copied_cards", models.PositiveSmallIntegerField(default=0)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "upheld",
                    models.BooleanField(default=False, help_text="It was acted on, not dismissed."),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cases",
                        to="game.game",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        help_text="The subject, or the game's player.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "case",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="moderation.case",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)), fields=("key",), name="one_waiting_case"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(fields=("case", "sender"), name="report_once"),
        ),
    ]
