"""Turning a reminder on and off, and when it is next due."""

from datetime import UTC, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from accounts import changes, zones
from accounts.models import User

from .models import Reminder


def next_time(player: User, hour: int) -> datetime:
    """An hour that the clocks skip comes an hour later, and one that they repeat comes once."""
    zone = zones.chosen(player)
    today = timezone.localdate(timezone=zone)
    days = (today + timedelta(days=ahead) for ahead in range(3))
    times = (datetime.combine(day, time(hour), zone).astimezone(UTC) for day in days)
    return next(each for each in times if each > timezone.now())


@transaction.atomic
def turn_on(player: User, hour: int, site: str) -> None:
    chosen = {"hour": hour, "site": site, "due_at": next_time(changes.locked(player), hour)}
    Reminder.objects.update_or_create(player=player, defaults=chosen)


def turn_off(player_id: int) -> None:
    Reminder.objects.filter(player=player_id).update(due_at=None)


def reschedule(player: User) -> None:
    turned_on = Reminder.objects.filter(player=player, due_at__isnull=False)
    if reminder := turned_on.first():
        turned_on.update(due_at=next_time(player, reminder.hour))
