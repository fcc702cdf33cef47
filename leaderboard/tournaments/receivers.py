from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from game.models import Deal
from game.play import contests
from game.realtime.broadcasts import announce

from ..boards import keys, ledger
from .models import Tournament


@receiver(pre_delete, sender=Tournament)
def release_deals(instance: Tournament, **kwargs: Any) -> None:
    """Cancelled, or gone with its league. Deals that someone has begun keep games and guard."""
    # Waits for a first Start.
    list(Tournament.objects.filter(pk=instance.pk).select_for_update().values("pk"))
    contests.release(Deal.objects.filter(round__tournament=instance, round__seen=False))
    ledger.drop(keys.of_tournament(instance.pk))


@receiver(pre_delete, sender=User)
def announce_lost_entrant(instance: User, **kwargs: Any) -> None:
    for each in Tournament.objects.filter(entrants__player=instance, ends_at__gt=timezone.now()):
        announce(each.group, {})
