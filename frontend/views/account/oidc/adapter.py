"""The site's answers to what allauth asks during a sign-in through the provider."""

import logging
import time
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts import reauthentication
from accounts.models import User
from accounts.oidc import links, provider_name

from .... import signup_policy
from ....next_page import url_with_next
from ...parameters import account

logger = logging.getLogger(__name__)


class SocialAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_provider(self, request: HttpRequest, provider: str, client_id: Any = None) -> Any:
        # Imported on first use: as an app, its HTTP client would slow every start.
        return import_string("accounts.oidc.provider.Provider")(
            request, self.get_app(request, provider)
        )

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        if not signup_policy.may_sign_up(request):
            page = sociallogin.state.get("next", "")
            raise ImmediateHttpResponse(redirect(url_with_next("account_signup", page)))
        return True

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        process = sociallogin.state.get("process")
        if process == AuthProcess.CONNECT:
            raise ImmediateHttpResponse(_link(request, sociallogin))
        if process == AuthProcess.REDIRECT:
            raise ImmediateHttpResponse(_reauthenticate(request, sociallogin))
        # A new account has nothing yet that a passer-by could take.
        checked_at = sociallogin.state.get("checked_at", 0)
        reauthentication.expect_provider_sign_in(
            request, checked_at if sociallogin.is_existing else time.time()
        )

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: Any = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> None:
        state = extra_context.get("state") or {}
        if request.user.is_authenticated and not state:
            # Back, or a second press, has repeated an answer that already signed them in.
            raise ImmediateHttpResponse(redirect("home"))
        cancelled = error == AuthError.CANCELLED
        cause = None if cancelled or not state else exception or request.GET.get("error")
        raise ImmediateHttpResponse(not_signed_in(request, state.get("next", ""), cause))

    def serialize_instance(self, instance: Any) -> Any:
        # An account that is not saved yet holds database defaults, which JSON cannot.
        if isinstance(instance, User):
            return {"username": instance.username, "email": instance.email}
        return super().serialize_instance(instance)


def _link(request: HttpRequest, login: SocialLogin) -> HttpResponse:
    # allauth's own linking saves the account's whole row, which could undo a ban.
    if links.link(account(request), login.account):
        # Translators: the provider is a sign-in service, such as Google.
        news = _("You can now sign in with {provider}.")
        messages.success(request, news.format(provider=provider_name()))
    else:
        # Translators: the provider is a sign-in service, such as Google.
        news = _("That {provider} account belongs to another player.")
        messages.error(request, news.format(provider=provider_name()))
    return redirect("account")


def _reauthenticate(request: HttpRequest, login: SocialLogin) -> HttpResponse:
    page = login.state.get("next", "")
    if not login.is_existing or login.user != account(request):
        # Translators: the provider is a sign-in service, such as Google.
        news = _("That is not the {provider} account that you use here.")
        messages.error(request, news.format(provider=provider_name()))
    elif not reauthentication.is_recent(login.state.get("checked_at", time.time())):
        # Translators: the provider is a sign-in service, such as Google.
        news = _("{provider} did not ask who you are. Sign out there, then try again.")
        messages.error(request, news.format(provider=provider_name()))
    else:
        reauthentication.note(request)
        return redirect(page or "account")
    return redirect(url_with_next("account_reauthenticate", page))


def not_signed_in(request: HttpRequest, page: str, cause: object = None) -> HttpResponse:
    """Back to where they began. The `cause` of a fault is for the operator."""
    if cause:
        # allauth calls every fault of an ID token "invalid". What it caught says which.
        cause = getattr(cause, "__cause__", None) or cause
        logger.warning("The OpenID Connect provider failed a sign-in: %.300r", cause)
        # Translators: the provider is a sign-in service, such as Google.
        news = _("Signing in with {provider} failed. Try again in a while.")
        messages.error(request, news.format(provider=provider_name()))
    else:
        # Translators: the provider is a sign-in service, such as Google.
        news = _("Signing in with {provider} was not finished.")
        messages.info(request, news.format(provider=provider_name()))
    return redirect(
        "account" if request.user.is_authenticated else url_with_next("account_login", page)
    )
