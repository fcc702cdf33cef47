from datetime import datetime

from django.db import transaction

from .models import Puzzler, Try

BATCH = 100


def purge_guests(before: datetime) -> None:
    """Forget guests who have met no puzzle since this moment. Drills go with their games."""
    gone = Puzzler.objects.filter(player=None, seen_at__lt=before)
    while keys := list(gone.values_list("guest", flat=True)[:BATCH]):
        with transaction.atomic():
            Try.objects.filter(guest__in=keys).delete()
            Puzzler.objects.filter(guest__in=keys).delete()
