from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from accounts import former_names
from accounts.mail import outbox
from accounts.models import User
from game import guests
from game.moderation import cases, stored_names
from game.service import queues
from leaderboard.leagues.models import League
from leaderboard.races.models import Race
from leaderboard.tournaments.models import Tournament


@shared_task(name=queues.PURGE)
def purge() -> None:
    before = timezone.now() - timedelta(days=settings.GUEST_GAMES_KEPT_DAYS)
    guests.purge(before)
    Race.objects.filter(deal=None, created_at__lt=before).delete()
    former_names.purge()
    cases.purge()
    call_command("clearsessions")
    queues.request(queues.CHECK_NAMES)


@shared_task(name=queues.CHECK_NAMES)
def check_names() -> None:
    tables = (
        (User.objects.filter(house_key=None), "username"),
        (League.objects.all(), "name"),
        (Tournament.objects.filter(week=None), "name"),
    )
    if any(stored_names.check_some(rows, column) for rows, column in tables):
        queues.request(queues.CHECK_NAMES)


@shared_task(name="upkeep.send_mail")
def send_mail() -> None:
    """Release 0.2 asks for this, during an upgrade. Mail is now sent by `workers.mail`."""
    outbox.send_some()
