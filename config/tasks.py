from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from game.play.purging import purge_guests
from game.service import queues
from leaderboard.races.models import Race


@shared_task(name=queues.PURGE)
def purge() -> None:
    before = timezone.now() - timedelta(days=settings.GUEST_GAMES_KEPT_DAYS)
    purge_guests(before)
    Race.objects.filter(deal=None, created_at__lt=before).delete()
    call_command("clearsessions")
