from django.db import migrations, models

import game.modes


class Migration(migrations.Migration):
    dependencies = [("game", "0003_met_and_struck")]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="mode",
            field=models.CharField(choices=game.modes.choices, max_length=16),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(fields=["kind", "public_at"], name="deal_closing"),
        ),
    ]
