"""A worker sends mail from a thread of its own, so that no mail waits behind a task."""

import logging
import threading
import time

from django.conf import settings
from django.db import connection

from accounts.mail import outbox
from accounts.models import OutgoingMail

LOOK_IN_SECONDS = 1.0

logger = logging.getLogger(__name__)


def start() -> None:
    if settings.EMAIL_BACKEND.endswith(".OutboxBackend"):
        threading.Thread(target=_deliver_for_ever, name="mail", daemon=True).start()


def _deliver_for_ever() -> None:
    while True:
        pause = None
        try:
            # Sending begins with a write, which an idle site can do without.
            if OutgoingMail.objects.exists():
                pause = outbox.send_some()
        except Exception as error:
            logger.warning("Mail could not be sent, so it waits: %s", type(error).__name__)
        finally:
            connection.close()
        time.sleep(LOOK_IN_SECONDS if pause is None else pause.total_seconds())
