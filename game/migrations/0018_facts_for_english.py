"""Stored English becomes facts of the kind "text", and old reviews gain the fields of new ones."""

from collections.abc import Callable
from typing import Any

from django.db import migrations
from django.db.models import Q

BATCH = 500


def text(english: Any) -> Any:
    return {"kind": "text", "text": english} if english and isinstance(english, str) else english


def hints_as_facts(advice: Any) -> Any:
    english = {key: hint for key, hint in advice.items() if isinstance(hint["reason"], str)}
    return advice | {
        key: hint | {"reason": [text(hint["reason"])]} for key, hint in english.items()
    }


def part_as_facts(part: Any, **defaults: Any) -> Any:
    said = {name: text(part[name]) or None for name in ("better", "reason", "harm") if name in part}
    return defaults | part | said


def findings_as_facts(findings: Any) -> Any:
    lock, point = findings["lock"], findings["no_return"]
    unknown = {"theme": None, "advice": None, "by_solver": False, "fate": "unknown"}
    parts = {
        "moves": [part_as_facts(move, **unknown) for move in findings["moves"]],
        "lock": lock and part_as_facts(lock, piles=[]),
        "no_return": point and part_as_facts(point, lost_after=None, advice_wins=None),
    }
    return {"themes": {}, "points_left": []} | findings | parts


def rewrite(rows: Any, field: str, change: Callable[[Any], Any]) -> None:
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        batch = list(rows.filter(pk__in=keys[start : start + BATCH]).only(field))
        for row in batch:
            setattr(row, field, change(getattr(row, field)))
        rows.model.objects.bulk_update(batch, [field])


def migrate(apps: Any, schema_editor: Any) -> None:
    rewrite(apps.get_model("game", "Game").objects.exclude(advice={}), "advice", hints_as_facts)
    is_old = Q(findings__no_return__has_key="after") & ~Q(
        findings__no_return__has_key="advice_wins"
    )
    is_old |= Q(findings__lock__has_key="cards") & ~Q(findings__lock__has_key="piles")
    is_old |= Q(findings__isnull=False) & ~Q(findings__has_keys=["themes", "points_left"])
    rewrite(apps.get_model("game", "Review").objects.filter(is_old), "findings", findings_as_facts)


class Migration(migrations.Migration):
    # No game waits for more than one batch. It is safe to repeat.
    atomic = False

    dependencies = [("game", "0017_bot_ranked")]

    operations = [migrations.RunPython(migrate, migrations.RunPython.noop)]
