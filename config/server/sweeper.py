"""Each web process stores expiries too, so that boards and races need no worker."""

import logging
import threading

from django.conf import settings
from django.db import connection
from django.db.models import Min
from django.utils import timezone

from game import play
from game.engine import Status
from game.models import Game

# Between two batches, so that moves get their turns at the database.
SHORTEST_PAUSE = 0.1

logger = logging.getLogger(__name__)


def sweep_until(stopped: threading.Event) -> None:
    pause = settings.SWEEP_SECONDS
    while not stopped.wait(pause):
        pause = settings.SWEEP_SECONDS
        try:
            play.expire_batch(Game.objects.all())
            # Waking for the next deadline ends a race on time.
            playing = Game.objects.filter(status=Status.PLAYING)
            if due := playing.aggregate(first=Min("deadline"))["first"]:
                pause = min(pause, max(SHORTEST_PAUSE, (due - timezone.now()).total_seconds()))
        except Exception:
            logger.exception("Overdue games could not be stored")
        finally:
            connection.close()
