from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone


def fill(apps: Any, schema_editor: Any) -> None:
    """With those that are stored already, so copies are held at once. The worker adds the rest."""
    deals = apps.get_model("game", "Deal").objects
    games = apps.get_model("game", "Game").objects.filter(mode="house")
    in_play = Q(kind="level") | Q(public_at=None) | Q(public_at__gt=timezone.now())
    for deal in list(deals.filter(in_play).exclude(kind="race").only("kind", "solution")):
        lines = {"solver": " ".join(deal.solution)}
        if deal.kind in ("daily", "weekly"):
            bots = games.filter(deal=deal, player__house_key__in=["master", "points"])
            for key, log in bots.values_list("player__house_key", "log"):
                lines[key] = " ".join(move for move, _ in log if move != "resign")
        deals.filter(pk=deal.pk).update(lines=lines)


class Migration(migrations.Migration):
    dependencies = [("game", "0020_held_games")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
