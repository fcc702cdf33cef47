from django.db import transaction

from . import changes
from .models import User


@transaction.atomic
def ban(player: User) -> None:
    """End their sessions and sockets for good and pass their leagues on. Their results stay."""
    player.is_active = False
    player.times_banned = changes.locked(player).times_banned + 1
    # The apps above do their parts when the account is saved.
    player.save(update_fields=["is_active", "times_banned"])


@transaction.atomic
def lift_ban(player: User) -> None:
    changes.locked(player)
    player.is_active = True
    player.save(update_fields=["is_active"])
