"""Which language someone reads: their account's choice, else their browser's, else English."""

from collections.abc import Mapping

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, parse_cookie
from django.utils import translation

from .models import User


def supported(code: str) -> str:
    """The site's language that serves for this code, or nothing."""
    try:
        return translation.get_supported_language_variant(code.lower())
    except LookupError:
        return ""


def of_headers(headers: Mapping[bytes, bytes]) -> str:
    """A browser's choice from the menu, or else its preference, for what has no request."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    return translation.get_language_from_request(request)


def chosen_by(user: User | AnonymousUser) -> str:
    return supported(user.language) if user.is_authenticated and user.language else ""


def activate_choice(user: User | AnonymousUser) -> None:
    if language := chosen_by(user):
        translation.activate(language)


def writing_to(player: User, otherwise: str = "") -> translation.override:
    """For mail, which is written where there is no browser, or someone else's."""
    known = chosen_by(player) or supported(player.last_language)
    return translation.override(known or otherwise or english())


def in_english() -> translation.override:
    """For what is stored, or is read by programs or moderators."""
    return translation.override(english())


def english() -> str:
    return settings.LANGUAGE_CODE


def active() -> str:
    return translation.get_language() or english()
