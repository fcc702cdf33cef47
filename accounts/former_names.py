"""Deleting an account wipes its attempt at a daily, so its names wait for that daily to close."""

import hashlib
from datetime import datetime, timedelta

from django.utils import timezone

from . import names
from .models import FormerName, User

# Longer than any daily is open.
REMEMBERED_FOR = timedelta(days=2)


def remember(player: User) -> None:
    """Note the player's present name, which a deletion soon after would then hold too."""
    until = timezone.now() + REMEMBERED_FOR
    for key in _keys(player.username):
        FormerName.objects.update_or_create(key=key, player=player, defaults={"until": until})


def hold(player: User, until: datetime) -> None:
    """Keep the names of an account that is being deleted from everyone."""
    remember(player)
    FormerName.objects.filter(player=player, until__gt=timezone.now()).update(
        player=None, until=until
    )


def is_held(name: str) -> bool:
    return FormerName.objects.filter(
        key__in=_keys(name), player=None, until__gt=timezone.now()
    ).exists()


def purge() -> None:
    FormerName.objects.filter(until__lte=timezone.now()).delete()


def _keys(name: str) -> list[str]:
    keys = (f"skeleton {names.skeleton(name)}", f"outline {names.outline(name)}")
    return [hashlib.sha256(key.encode()).hexdigest() for key in keys]
