"""The site's answers to what allauth asks during a sign-in through the provider."""

import logging
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.module_loading import import_string

from accounts.models import User
from accounts.oidc import links, provider_name

from ... import admission
from ...way_back import leading_to
from ..parameters import account

logger = logging.getLogger(__name__)


class SocialAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_provider(self, request: HttpRequest, provider: str, client_id: Any = None) -> Any:
        # Imported on first use: as an app, its HTTP client would slow every start.
        return import_string("accounts.oidc.provider.Provider")(
            request, self.get_app(request, provider)
        )

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        if not admission.may_sign_up(request):
            page = sociallogin.state.get("next", "")
            raise ImmediateHttpResponse(redirect(leading_to("account_signup", page)))
        return True

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        if sociallogin.state.get("process") != AuthProcess.CONNECT:
            return
        # allauth's own linking saves the account's whole row, which could undo a ban.
        if links.link(account(request), sociallogin.account):
            messages.success(request, f"You can now sign in with {provider_name()}.")
        else:
            messages.error(request, f"That {provider_name()} account belongs to another player.")
        raise ImmediateHttpResponse(redirect("account"))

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


def not_signed_in(request: HttpRequest, page: str, cause: object = None) -> HttpResponse:
    """Back to where they began. The `cause` of a fault is for the operator."""
    if cause:
        logger.warning("The OpenID Connect provider failed a sign-in: %.300r", cause)
        messages.error(request, f"Signing in with {provider_name()} failed. Try again in a while.")
    else:
        messages.info(request, f"Signing in with {provider_name()} was not finished.")
    return redirect(
        "account" if request.user.is_authenticated else leading_to("account_login", page)
    )
