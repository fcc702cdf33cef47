from typing import Any

from django.db import transaction
from django.dispatch import receiver

from ..service.viewer import Viewer
from ..signals import guest_adopted
from . import standing
from .models import Puzzler, Try


@receiver(guest_adopted)
@transaction.atomic
def keep_guest_puzzles(guest: Viewer, account: Viewer, **kwargs: Any) -> None:
    """The histories merge. An account that has a rating of its own keeps that one."""
    if not (theirs := Puzzler.objects.of(guest).select_for_update().first()):
        return
    own = standing.locked(account)
    if not own.rated_tries:
        own.rating, own.deviation = theirs.rating, theirs.deviation
        own.rated_tries = theirs.rated_tries
        own.save()
    theirs.delete()

    guests, accounts = Try.objects.of(guest), Try.objects.of(account)
    # An answer seen as a guest must not be handed in for a rating.
    answered = guests.filter(tried_at__isnull=False).values("puzzle")
    accounts.filter(tried_at=None, puzzle__in=answered).delete()
    guests.filter(puzzle__in=accounts.values("puzzle")).delete()
    guests.update(player_id=account.user_id, guest="")
