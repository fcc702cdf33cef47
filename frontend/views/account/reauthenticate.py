"""The page that asks "Is it you?", and the first password, which must wait for its answer."""

from typing import Any

from allauth.account import views as allauth_views
from allauth.account.utils import get_next_redirect_url
from allauth.core import ratelimit
from allauth.socialaccount.providers.base import AuthProcess
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts import reauthentication
from accounts.forms import YourPasswordForm
from accounts.models import User
from accounts.oidc import links, provider_name

from ...next_page import url_with_next
from ..parameters import account
from .oidc.flow import leave_for_provider


def redirect_to_reauthenticate(request: HttpRequest) -> HttpResponse:
    """To "Is it you?", and from there back to this page."""
    return redirect(url_with_next("account_reauthenticate", request.get_full_path()))


def provider_can_vouch(player: User) -> bool:
    return bool(provider_name()) and links.is_linked(player)


def reauthenticate(request: HttpRequest) -> HttpResponse:
    player = account(request)
    page = get_next_redirect_url(request) or reverse("account")
    if not ratelimit.consume(request, action="reauthenticate"):
        return render(request, "429.html", status=429)
    if not player.has_usable_password():
        can_vouch = provider_can_vouch(player)
        if can_vouch and request.method == "POST":
            return leave_for_provider(request, AuthProcess.REDIRECT, page)
        return render(request, "account/is_it_you.html", {"page": page, "can_vouch": can_vouch})
    form = YourPasswordForm(request.POST if request.method == "POST" else None, user=player)
    if not form.is_valid():
        return render(request, "account/reauthenticate.html", {"form": form, "page": page})
    reauthentication.note(request)
    return redirect(page)


class FirstPasswordView(allauth_views.PasswordSetView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not account(request).has_usable_password() and not reauthentication.is_fresh(request):
            return redirect_to_reauthenticate(request)
        return super().dispatch(request, *args, **kwargs)
