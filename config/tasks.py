from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from accounts import former_names
from accounts.mail import outbox
from game import guests
from game.service import queues
from leaderboard.races.models import Race


@shared_task(name=queues.PURGE)
def purge() -> None:
    before = timezone.now() - timedelta(days=settings.GUEST_GAMES_KEPT_DAYS)
    guests.purge(before)
    Race.objects.filter(deal=None, created_at__lt=before).delete()
    former_names.purge()
    call_command("clearsessions")


@shared_task(name="upkeep.send_mail")
def send_mail() -> None:
    """Release 0.2 asks for this, during an upgrade. Mail is now sent by `workers.mail`."""
    outbox.send_some()
