"""The way to the provider and back."""

import threading
from collections.abc import Callable
from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.base import AuthProcess
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from accounts.oidc import PROVIDER_ID, provider_name
from game.service import limits
from game.service.refusals import NotFound, TryAgain

from .adapter import not_signed_in

# A silent provider must not hold every thread that serves pages.
_turns = threading.BoundedSemaphore(settings.PAGE_THREADS // 2)
TURN_SECONDS = 0.5


def require_provider() -> None:
    if not provider_name():
        raise NotFound(_("This site has no other way to sign in than a name and a password."))


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    limits.SIGN_INS.count(limits.address_of(request))
    page = get_next_redirect_url(request) or ""
    if request.user.is_authenticated:
        return redirect(page or "home")
    return leave_for_provider(request, AuthProcess.LOGIN, page)


def leave_for_provider(request: HttpRequest, process: str, page: str = "") -> HttpResponse:
    """`REDIRECT` signs nobody in: it has the provider make sure again who this is."""
    asked = {"prompt": "login", "max_age": "0"} if process == AuthProcess.REDIRECT else None
    response = _with_provider(
        request, page, lambda it: it.redirect(request, process, page, auth_params=asked)
    )
    if (address := response["Location"]).startswith("/"):
        return response
    # Not a redirect: the pages' `form-action 'self'` also forbids those that follow a form.
    response = render(request, "account/oidc_leaving.html", {"address": address})
    response["Refresh"] = f"0; url={address}"
    return response


@require_GET
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    return _with_provider(request, "", lambda it: it.take_answer(request))


def _with_provider(
    request: HttpRequest, page: str, talk: Callable[[Any], HttpResponse]
) -> HttpResponse:
    require_provider()
    provider = get_adapter().get_provider(request, PROVIDER_ID)
    if not _turns.acquire(timeout=TURN_SECONDS):
        # Translators: the provider is a sign-in service, such as Google.
        news = _("{provider} is slow to answer. Reload in a moment.")
        raise TryAgain("provider_busy", news.format(provider=provider_name()))
    try:
        return talk(provider)
    except (OSError, KeyError) as error:
        # allauth lets these through when the provider's own description is missing or incomplete.
        return not_signed_in(request, page, error)
    finally:
        _turns.release()
