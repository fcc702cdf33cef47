from typing import Any

from django.dispatch import receiver

from ..service.viewer import Viewer
from ..signals import guest_adopted
from . import progress


@receiver(guest_adopted)
def keep_finished_lessons(guest: Viewer, account: Viewer, **kwargs: Any) -> None:
    progress.hand_over(guest, account)
