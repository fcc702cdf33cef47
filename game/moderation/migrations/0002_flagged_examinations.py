from typing import Any

from django.db import migrations


def open_cases(apps: Any, schema_editor: Any) -> None:
    flagged = apps.get_model("fair_play", "Examination").objects.exclude(evidence="")
    waiting = flagged.filter(cleared_at=None, game__ranked=True).order_by("pk")
    cases = apps.get_model("moderation", "Case").objects
    for game, player in waiting.values_list("game", "game__player"):
        about = {"game_id": game, "player_id": player, "reason": "cheating", "flagged": True}
        cases.get_or_create(about, key=f"cheating:game:{game}")


class Migration(migrations.Migration):
    dependencies = [("moderation", "0001_initial"), ("fair_play", "0001_initial")]

    operations = [migrations.RunPython(open_cases, migrations.RunPython.noop)]
