"""Checking the names that are stored already, since the list of offensive words can change."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from accounts import offensive

from . import cases
from .models import NameScan, Reason

NAMES_A_BATCH = 1000
# Finds any name that the previous release let in during an upgrade.
REPEAT_AFTER = timedelta(days=30)


def check_some(rows: QuerySet[Any], column: str) -> bool:
    """Check the next batch of a table's names. False if none was due."""
    scan = _scan_of(str(rows.model._meta.model_name))
    if scan.finished_at:
        return False
    ahead = rows.filter(pk__gt=scan.reached) if scan.reached else rows
    batch = list(ahead.order_by("pk").values_list("pk", column)[:NAMES_A_BATCH])
    failing = [pk for pk, name in batch if offensive.is_offensive(name)]
    for subject in rows.filter(pk__in=failing):
        if not cases.about(Reason.NAME, subject).dismissed().filter(name=str(subject)).exists():
            # It may have just been deleted.
            with suppress(IntegrityError):
                cases.open_case(Reason.NAME, subject, flagged=True)
    if len(batch) == NAMES_A_BATCH:
        scan.reached = str(batch[-1][0])
    else:
        scan.finished_at = timezone.now()
    scan.save()
    return True


def _scan_of(table: str) -> NameScan:
    fresh = NameScan(table=table, word_list=offensive.version())
    stored = NameScan.objects.filter(table=table, word_list=fresh.word_list)
    return stored.exclude(finished_at__lt=timezone.now() - REPEAT_AFTER).first() or fresh
