from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import User

from . import owning


@receiver(pre_delete, sender=User)
def pass_leagues_on(instance: User, **kwargs: Any) -> None:
    owning.bequeath(instance)
