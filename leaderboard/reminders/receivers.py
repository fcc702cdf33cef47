from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User

from . import schedule


@receiver(post_save, sender=User)
def move_to_new_zone(instance: User, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if "time_zone" in (update_fields or ()):
        schedule.reschedule(instance)
