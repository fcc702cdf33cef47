"""Before 0.3, a Start could slip in while its tournament was called off and its deal put back."""

from typing import Any

from django.db import migrations
from django.db.models import Max, Min


def give_back_their_windows(apps: Any, schema_editor: Any) -> None:
    pooled = apps.get_model("game", "Deal").objects.filter(opens_at=None)
    windows = pooled.annotate(start=Min("games__started_at"), end=Max("games__deadline"))
    for pk, start, end in windows.exclude(start=None).values_list("pk", "start", "end"):
        pooled.filter(pk=pk).update(opens_at=start, public_at=end)


class Migration(migrations.Migration):
    dependencies = [("game", "0018_facts_for_english")]

    operations = [migrations.RunPython(give_back_their_windows, migrations.RunPython.noop)]
