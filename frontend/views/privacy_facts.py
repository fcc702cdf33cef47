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

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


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
        # Each sentence names its own unit, whose form depends on the words around it.
        "days": {
            "guest_games": settings.GUEST_GAMES_KEPT_DAYS,
            "idle_game": _in(DAY, modes.IDLE_LIMIT),
            "former_name": _in(DAY, former_names.REMEMBERED_FOR),
            "replaced_name": _in(DAY, former_names.SIGNS_IN_FOR),
            "case": cases.KEPT_DAYS,
        },
        "hours": {
            "mail": _in(HOUR, outbox.GIVE_UP_AFTER),
            "counts": _in(HOUR, max(limits._PERIODS.values())),
        },
    }


def cookies() -> list[Cookie]:
    days = _in(DAY, settings.SESSION_COOKIE_AGE)
    form_days = _in(DAY, settings.CSRF_COOKIE_AGE)
    minutes = _in(MINUTE, tokens.SECRET_COOKIE_SECONDS)
    return [
        Cookie(
            settings.SESSION_COOKIE_NAME,
            # Translators: what a cookie does.
            ngettext(
                "Recognises you, until you sign out or stay away for {count} day.",
                "Recognises you, until you sign out or stay away for {count} days.",
                days,
            ).format(count=days),
        ),
        Cookie(
            first_visit.COOKIE,
            # Translators: what a cookie does.
            ngettext(
                "Stands in for the cookie above until your second page, for up to {count} day.",
                "Stands in for the cookie above until your second page, for up to {count} days.",
                days,
            ).format(count=days),
        ),
        Cookie(
            settings.CSRF_COOKIE_NAME,
            # Translators: what a cookie does.
            ngettext(
                "Stops other sites from sending forms in your name. It lasts {count} day.",
                "Stops other sites from sending forms in your name. It lasts {count} days.",
                form_days,
            ).format(count=form_days),
        ),
        Cookie(
            settings.LANGUAGE_COOKIE_NAME,
            # Translators: what a cookie does.
            ngettext(
                "Keeps the language that you chose, for {count} day.",
                "Keeps the language that you chose, for {count} days.",
                days,
            ).format(count=days),
        ),
        Cookie(
            dismissal.COOKIE,
            # Translators: what a cookie does.
            ngettext(
                "Hides a notice that you dismissed, for {count} day.",
                "Hides a notice that you dismissed, for {count} days.",
                days,
            ).format(count=days),
        ),
        Cookie(
            tokens.SECRET_COOKIE,
            # Translators: what a cookie does.
            ngettext(
                "Carries a new token to the page that shows it, within {count} minute.",
                "Carries a new token to the page that shows it, within {count} minutes.",
                minutes,
            ).format(count=minutes),
        ),
        Cookie(
            settings.COOKIE_PREFIX + CookieStorage.cookie_name,
            # Translators: what a cookie does.
            _("Carries a message to your next page."),
        ),
    ]


def _in(unit: timedelta, time: timedelta | int) -> int:
    """Rounded up. A number is seconds."""
    return math.ceil((time if isinstance(time, timedelta) else timedelta(seconds=time)) / unit)
