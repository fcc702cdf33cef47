from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0002_expert"),
    ]

    operations = [
        migrations.AlterField(
            model_name="puzzle",
            name="theme",
            field=models.CharField(
                choices=[
                    ("jobs", "Choosing a foundation"),
                    ("reverse", "Runs and gaps"),
                    ("across", "Clashes across piles"),
                    ("kings", "Kings"),
                    ("empty-pile", "The empty pile"),
                    ("holding", "Holding a card back"),
                    ("changing-marks", "Changing a mark"),
                    ("points", "Playing for points"),
                ],
                max_length=16,
            ),
        ),
    ]
