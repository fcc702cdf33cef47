"""Choosing a name after a first sign-in, and linking the provider to an account that exists."""

from typing import Any

from allauth.socialaccount import views as allauth_views
from allauth.socialaccount.providers.base import AuthProcess
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.forms import NameForm, YourPasswordForm
from accounts.oidc import links, provider_name

from ....next_page import url_with_next
from ...parameters import account
from .flow import leave_for_provider, require_provider


class NameView(allauth_views.SignupView):  # type: ignore[misc]
    form_class = NameForm
    template_name = "account/oidc_name.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        require_provider()
        return super().dispatch(request, *args, **kwargs)

    def get_authenticated_redirect_url(self) -> str:
        return reverse("home")

    def form_valid(self, form: NameForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            news = _(
                "That name was taken a moment ago, or you signed up elsewhere. Please try again."
            )
            messages.error(self.request, news)
            return redirect(url_with_next("account_login", self.sociallogin.state.get("next", "")))


def linking(request: HttpRequest) -> HttpResponse:
    """Both ways ask for the password: a link outlasts the session, and unlinking needs one left."""
    require_provider()
    player = account(request)
    form = YourPasswordForm(request.POST if request.method == "POST" else None, user=player)
    if not form.is_valid():
        context = {"form": form, "is_linked": links.is_linked(player)}
        return render(request, "account/oidc_linking.html", context)
    if "unlink" not in request.POST:
        return leave_for_provider(request, AuthProcess.CONNECT)
    links.unlink(player)
    # Translators: the provider is a sign-in service, such as Google.
    news = _("{provider} no longer signs in to this account.")
    messages.success(request, news.format(provider=provider_name()))
    return redirect("account")
