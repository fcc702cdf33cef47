from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0006_renewed_reviews"),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="unasked",
            field=models.BooleanField(
                db_default=False,
                help_text="Queued as its game ended. Nobody has asked to read it yet.",
            ),
        ),
    ]
