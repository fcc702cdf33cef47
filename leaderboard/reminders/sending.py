import logging
from datetime import UTC, timedelta

from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import languages, zones
from accounts.mail import addresses, letterhead
from accounts.mail.outbox import AtMostOnce
from game.deals import calendar, catalog
from game.models import Deal, Game

from ..profiles.streaks import streaks_of
from .models import Reminder
from .schedule import next_time

BATCH = 50
# After a longer outage the mail would come at an hour that nobody chose.
LATEST = timedelta(hours=2)

logger = logging.getLogger(__name__)


def send_some() -> bool:
    """Returns whether more may be due."""
    due = Reminder.objects.filter(due_at__lte=timezone.now()).select_related("player")
    batch = list(due.order_by("due_at")[:BATCH])
    for reminder in batch:
        _take_turn(reminder)
    return len(batch) == BATCH


@transaction.atomic
def _take_turn(reminder: Reminder) -> None:
    """The mail is stored in the transaction that moves the time on: both happen, or neither."""
    row = Reminder.objects.filter(pk=reminder.pk)
    due_at = next_time(reminder.player, reminder.hour)
    # Another worker, or the player, may have come first.
    if not row.filter(due_at=reminder.due_at).update(due_at=due_at):
        return
    deal = catalog.dailies().filter(daily__date=calendar.today()).first()
    if deal and _is_timely(reminder) and _is_wanted(reminder, deal):
        row.update(sent_at=timezone.now())
        try:
            with languages.writing_to(reminder.player):
                _mail(reminder, deal).send()
        except ValueError:
            # Or it would stay first in line, and hold up everyone's.
            logger.warning("No mail can be addressed to player %d", reminder.player_id)


def _is_timely(reminder: Reminder) -> bool:
    """One for each daily, and one on each of the player's days, whatever they have changed."""
    now, last = timezone.now(), reminder.sent_at
    assert reminder.due_at
    return now - reminder.due_at <= LATEST and not any(
        last and last.astimezone(zone).date() >= now.astimezone(zone).date()
        for zone in (UTC, zones.chosen(reminder.player))
    )


def _is_wanted(reminder: Reminder, deal: Deal) -> bool:
    player = reminder.player
    begun = Game.objects.filter(player=player, deal=deal)
    return player.is_active and addresses.is_confirmed(player) and not begun.exists()


def _mail(reminder: Reminder, deal: Deal) -> AtMostOnce:
    site = settings.SITE_URL or reminder.site
    stop = site + reverse("stop_reminder", args=[reminder.token])
    context = {
        "reminder": reminder,
        "deal": deal,
        "streak": streaks_of(reminder.player_id).played.current,
        "site": site,
        "stop": stop,
    }
    mail = AtMostOnce(
        # Translators: a mail's subject. The deal is a title, such as "Daily #12".
        letterhead.subject(_("{deal} is waiting").format(deal=deal)),
        render_to_string("reminders/mail.txt", context),
        to=[reminder.player.email],
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
    letterhead.add_to(mail)
    return mail
