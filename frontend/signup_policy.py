"""Who may sign up. With `CALCULATION_SIGNUP=invite`, only those who opened a link that is good."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts import oidc
from accounts.invitations.models import Invitation
from leaderboard.leagues.models import League

SESSION_KEY = "invited_by"


def remember(request: HttpRequest, token: str) -> None:
    """So that every way to sign up is open to this visitor, after a look around too."""
    if settings.SIGNUP == "invite" and not request.user.is_authenticated:
        request.session[SESSION_KEY] = token


def inviter(request: HttpRequest) -> int | None:
    """Whose link this visitor opened. Looked up each time, since it may have been withdrawn."""
    if not (token := request.session.get(SESSION_KEY)):
        return None
    owners = League.objects.filter(invitation=token).values_list("owner", flat=True)
    makers = Invitation.objects.good().filter(token=token).values_list("made_by", flat=True)
    return owners.first() or makers.first()


def may_sign_up(request: HttpRequest) -> bool:
    return settings.SIGNUP != "invite" or inviter(request) is not None


def context(request: HttpRequest) -> dict[str, Any]:
    """For every template. Only one that asks pays for the answer."""
    return {
        "may_sign_up": lambda: may_sign_up(request),
        "is_shut_out": lambda: settings.PRIVATE and not request.user.is_authenticated,
        "provider_name": oidc.provider_name,
    }
