"""Deleting an account wipes its attempt at a daily, so its names wait for that daily to close."""

import hashlib
from datetime import datetime, timedelta
from typing import Any

from django.dispatch import Signal
from django.utils import timezone

from . import names
from .models import FormerName, User

# Longer than any daily is open.
REMEMBERED_FOR = timedelta(days=2)
# A player without an email address has no other way to learn what a moderator called them.
SIGNS_IN_FOR = timedelta(days=365)

# Sent with `player_ids`. Answered with when the last open deal that they have begun closes.
closing_asked = Signal()


def remember(player: User, *, signs_in: bool = False) -> None:
    """Note the player's present name. It is held whenever they have an attempt at an open deal."""
    soonest = timezone.now() + (SIGNS_IN_FOR if signs_in else REMEMBERED_FOR)
    kept = {"until": max(soonest, _closing([player.pk]) or soonest), "signs_in": signs_in}
    for key in _keys(player.username):
        FormerName.objects.update_or_create(key=key, player=player, defaults=kept)


def renamed_from(name: str) -> User | None:
    """The account from which a moderator last took this name."""
    rows = FormerName.objects.filter(key__in=_keys(name), signs_in=True, until__gt=timezone.now())
    row = rows.exclude(player=None).select_related("player").order_by("until").last()
    return row.player if row else None


def hold(player: User, until: datetime) -> None:
    """Keep the names of an account that is being deleted from everyone."""
    remember(player)
    FormerName.objects.filter(player=player, until__gt=timezone.now()).update(
        player=None, until=until
    )


def is_held(name: str, account: User | None = None) -> bool:
    """From a new account, or from this one, which may take back a name of its own."""
    rows = FormerName.objects.filter(key__in=_keys(name), until__gt=timezone.now())
    owners = set(rows.values_list("player", flat=True)) - ({account.pk} if account else set())
    return None in owners or bool(owners and _closing(list(owners)))


def purge() -> None:
    FormerName.objects.filter(until__lte=timezone.now()).delete()


def _closing(player_ids: list[int]) -> datetime | None:
    answers: list[tuple[Any, Any]] = closing_asked.send(User, player_ids=player_ids)
    return max((answer for _, answer in answers if answer), default=None)


def _keys(name: str) -> list[str]:
    keys = (f"skeleton {names.skeleton(name)}", f"outline {names.outline(name)}")
    return [hashlib.sha256(key.encode()).hexdigest() for key in keys]
