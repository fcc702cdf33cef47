"""A player's time zone. Streaks follow a change only after a week, so that none mends a gap."""

import zoneinfo
from datetime import date, timedelta
from functools import cache

from django.db import transaction
from django.utils import timezone

from . import changes
from .models import User

CHANGE_TAKES = timedelta(days=7)
# The database also has old short names, and files that are no zone, such as `localtime`.
_REGIONS = {"Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia"}
_REGIONS |= {"Europe", "Indian", "Pacific", "Etc", "UTC"}


@cache
def names() -> list[str]:
    return sorted(n for n in zoneinfo.available_timezones() if n.partition("/")[0] in _REGIONS)


def chosen(player: User) -> zoneinfo.ZoneInfo:
    """For clocks, which follow a change at once."""
    return zoneinfo.ZoneInfo(player.time_zone or "UTC")


def of_streaks(player: User) -> str:
    is_waiting = player.time_zone_counts_at and timezone.now() < player.time_zone_counts_at
    return player.former_time_zone if is_waiting else player.time_zone


def local_date(player_id: int) -> date | None:
    player = User.objects.filter(pk=player_id).first()
    return today_of(player) if player else None


def today_of(player: User) -> date | None:
    """On the calendar that the player's streaks follow. None until they have a zone."""
    name = of_streaks(player)
    return timezone.localdate(timezone=zoneinfo.ZoneInfo(name)) if name else None


def offer(player: User, name: str) -> None:
    """What a browser says becomes an account's first zone, and never replaces one."""
    if not player.time_zone and name and name in names():
        with transaction.atomic():
            if not changes.locked(player).time_zone:
                change(player, name)


@transaction.atomic
def change(player: User, name: str) -> None:
    """The first zone counts at once, and so does going back to the one that still counts."""
    stored = changes.locked(player)
    if name == stored.time_zone:
        return
    counting = of_streaks(stored)
    waits = counting not in ("", name)
    player.time_zone = name
    player.former_time_zone = counting if waits else ""
    player.time_zone_counts_at = timezone.now() + CHANGE_TAKES if waits else None
    player.save(update_fields=["time_zone", "former_time_zone", "time_zone_counts_at"])
