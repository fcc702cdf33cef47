from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User

from . import owning


@receiver(pre_delete, sender=User)
def pass_leagues_on(instance: User, **kwargs: Any) -> None:
    owning.bequeath(instance)


@receiver(post_save, sender=User)
def replace_banned_owner(instance: User, **kwargs: Any) -> None:
    if not instance.is_active:
        owning.step_down(instance)
