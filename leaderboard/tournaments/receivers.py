from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone

from game.models import Deal
from game.play import contests

from ..boards import keys, ledger
from .models import Tournament


@receiver(pre_delete, sender=Tournament)
def clear_away(instance: Tournament, **kwargs: Any) -> None:
    """Cancelled, or gone with its league. Deals that have opened keep their games and guard."""
    contests.release(Deal.objects.filter(round__tournament=instance), timezone.now())
    ledger.drop(keys.of_tournament(instance.pk))
