"""What /privacy/ takes from the settings and the code, so that it stays true when they change."""

import math
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import former_names
from accounts.mail import outbox
from game import modes
from game.moderation import cases
from game.service import limits

from .. import first_visit
from ..site_texts import dismissal
from .account import tokens


class Cookie(NamedTuple):
    name: str
    purpose: str


def of_this_site() -> dict[str, object]:
    return {
        "is_private": settings.PRIVATE,
        "sends_mail": settings.SENDS_MAIL,
        "prints_mail": ".console." in settings.EMAIL_BACKEND,
        "log_level": settings.LOG_LEVEL,
        "cookies": cookies(),
        "kept": {
            "guest_games": in_words(timedelta(days=settings.GUEST_GAMES_KEPT_DAYS)),
            "idle_game": in_words(modes.IDLE_LIMIT),
            "former_name": in_words(former_names.REMEMBERED_FOR),
            "replaced_name": in_words(former_names.SIGNS_IN_FOR),
            "case": in_words(timedelta(days=cases.KEPT_DAYS)),
            "mail": in_words(outbox.GIVE_UP_AFTER),
            "counts": in_words(max(limits._PERIODS.values())),
        },
    }


def cookies() -> list[Cookie]:
    def lasting(name: str, purpose: str, seconds: int) -> Cookie:
        return Cookie(name, purpose % {"time": in_words(seconds)})

    session = settings.SESSION_COOKIE_AGE
    return [
        lasting(
            settings.SESSION_COOKIE_NAME,
            _("Recognises you, until you sign out or stay away for %(time)s."),
            session,
        ),
        lasting(
            first_visit.COOKIE,
            _("Stands in for the last one until your second page, for up to %(time)s."),
            session,
        ),
        lasting(
            settings.CSRF_COOKIE_NAME,
            _("Stops other sites from sending forms in your name. It lasts %(time)s."),
            settings.CSRF_COOKIE_AGE,
        ),
        lasting(dismissal.COOKIE, _("Hides a notice that you dismissed, for %(time)s."), session),
        lasting(
            tokens.SECRET_COOKIE,
            _("Carries a new token to the page that shows it, within %(time)s."),
            tokens.SECRET_COOKIE_SECONDS,
        ),
        Cookie(
            settings.COOKIE_PREFIX + CookieStorage.cookie_name,
            _("Carries a message to your next page."),
        ),
    ]


def in_words(time: timedelta | int) -> str:
    """A number is seconds. Django's `timesince` would turn 180 days into months and weeks."""
    minutes = math.ceil((time.total_seconds() if isinstance(time, timedelta) else time) / 60)
    if minutes % 60:
        return ngettext("%(count)d minute", "%(count)d minutes", minutes) % {"count": minutes}
    if (hours := minutes // 60) % 24:
        return ngettext("%(count)d hour", "%(count)d hours", hours) % {"count": hours}
    return ngettext("%(count)d day", "%(count)d days", hours // 24) % {"count": hours // 24}
