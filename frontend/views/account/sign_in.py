"""Signing up, signing in and asking for a reset link."""

from typing import Any

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.forms import JUST_TAKEN, LoginForm, SignupForm
from accounts.invitations.models import Invitation
from accounts.models import User
from game.service import limits
from game.service.refusals import NotFound
from leaderboard.results import challenges

from ... import signup_policy


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """A moderator's link."""
    if request.user.is_authenticated:
        return redirect("home")
    if not Invitation.objects.good().filter(token=token).exists():
        raise NotFound(_("This invitation is mistyped, withdrawn or too old. Ask for a new link."))
    signup_policy.remember(request, token)
    response = render(request, "account/invitation.html", {"form": SignupForm()})
    response["X-Robots-Tag"] = "noindex"
    return response


class LimitedByAddress:
    rate: limits.Rate

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        self.rate.count(limits.address_of(request))
        return super().post(request, *args, **kwargs)  # type: ignore[misc]


class SignupView(LimitedByAddress, allauth_views.SignupView):  # type: ignore[misc]
    rate = limits.SIGN_UPS

    def is_open(self) -> bool:
        return signup_policy.may_sign_up(self.request)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "waiting": challenges.waiting(self.request)}

    def closed(self) -> HttpResponse:
        return render(self.request, "account/signup_closed.html", status=403)

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            if not User.objects.named_like(form.cleaned_data["username"]).exists():
                raise
            form.add_error("username", JUST_TAKEN)
            return self.form_invalid(form)


class LoginView(LimitedByAddress, allauth_views.LoginView):  # type: ignore[misc]
    rate = limits.SIGN_INS
    form_class = LoginForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        limits.WRONG_PASSWORDS.require_room(limits.address_of(request))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: LoginForm) -> Any:
        if form.renamed == form.user:
            news = _("A moderator changed your name to {name}. You can choose another.")
            messages.info(self.request, news.format(name=form.user.username))
        return super().form_valid(form)

    def form_invalid(self, form: LoginForm) -> Any:
        limits.WRONG_PASSWORDS.count(limits.address_of(self.request))
        return super().form_invalid(form)


class ResetRequestView(LimitedByAddress, allauth_views.PasswordResetView):  # type: ignore[misc]
    rate = limits.RESETS

    def get_success_url(self) -> str:
        """allauth would go to the wanted page now, but that is for after the reset."""
        return str(self.passthrough_next_url(reverse("account_reset_password_done")))


class ResetView(LimitedByAddress, allauth_views.PasswordResetFromKeyView):  # type: ignore[misc]
    rate = limits.RESET_LINKS


class ResetSentView(allauth_views.PasswordResetDoneView):  # type: ignore[misc]
    extra_context = {
        "by_email": lambda: bool(settings.EMAIL_URL),
        "production": lambda: settings.PRODUCTION,
    }
