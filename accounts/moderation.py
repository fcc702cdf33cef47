from django.db import transaction

from .models import User


@transaction.atomic
def ban(player: User) -> None:
    """End their sessions and sockets and pass their leagues on. Their results stay."""
    player.is_active = False
    # The apps above do their parts when the account is saved.
    player.save(update_fields=["is_active"])


def lift_ban(player: User) -> None:
    player.is_active = True
    player.save(update_fields=["is_active"])
