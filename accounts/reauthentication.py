"""Whether the person at a signed-in browser has just shown that the account is theirs.

A session lasts for months, and whoever finds it open must gain nothing that outlasts it.
"""

import time

from django.http import HttpRequest

from .models import User

GOOD_FOR_SECONDS = 300
_PROVED_AT = "proved_at"
_PROVIDER_CHECKED_AT = "provider_checked_at"


def is_fresh(request: HttpRequest) -> bool:
    return is_recent(request.session.get(_PROVED_AT, 0))


def is_recent(moment: float) -> bool:
    return time.time() - moment < GOOD_FOR_SECONDS


def note(request: HttpRequest) -> None:
    request.session[_PROVED_AT] = time.time()


def expect_provider_sign_in(request: HttpRequest, checked_at: float) -> None:
    """The provider's own session signs people in unasked, so only its last check counts."""
    request.session[_PROVIDER_CHECKED_AT] = checked_at


def note_sign_in(request: HttpRequest, player: User) -> None:
    by_password = time.time() if player.has_usable_password() else 0
    request.session[_PROVED_AT] = request.session.pop(_PROVIDER_CHECKED_AT, by_password)
