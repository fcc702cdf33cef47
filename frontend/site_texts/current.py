"""Each web process keeps a copy of the notice and the texts, which a thread of its own renews.

So no page asks or waits for the database on their account, even while it is away.
"""

import logging
import time
from typing import NamedTuple

from django.db import Error, connection
from django.utils import timezone

from .models import Notice, SiteText

REFRESH_SECONDS = 10

logger = logging.getLogger(__name__)


class Copy(NamedTuple):
    notice: Notice | None
    texts: dict[str, str]


_copy = Copy(None, {})


def notice() -> Notice | None:
    latest = _copy.notice
    return latest if latest and latest.ends_at > timezone.now() else None


def texts() -> dict[str, str]:
    """By their place."""
    return _copy.texts


def refresh() -> None:
    global _copy
    _copy = Copy(Notice.objects.last(), dict(SiteText.objects.values_list("place", "text")))


def refresh_for_ever() -> None:
    while True:
        try:
            refresh()
        except Error:
            pass  # Whatever needs the database says that it is away.
        except Exception:
            logger.exception("The notice and the site's texts could not be read")
        finally:
            connection.close()
        time.sleep(REFRESH_SECONDS)
