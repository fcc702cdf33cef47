"""Signing up, signing in and asking for a reset link."""

from typing import Any

from allauth.account import views as allauth_views
from django.db import IntegrityError
from django.urls import reverse

from accounts.forms import JUST_TAKEN, LoginForm
from accounts.models import User

from .email import is_production, sends_email


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            if not User.objects.named_like(form.cleaned_data["username"]).exists():
                raise
            form.add_error("username", JUST_TAKEN)
            return self.form_invalid(form)


class LoginView(allauth_views.LoginView):  # type: ignore[misc]
    form_class = LoginForm


class ResetRequestView(allauth_views.PasswordResetView):  # type: ignore[misc]
    def get_success_url(self) -> str:
        """allauth would go to the wanted page now, but that is for after the reset."""
        return str(self.passthrough_next_url(reverse("account_reset_password_done")))


class ResetSentView(allauth_views.PasswordResetDoneView):  # type: ignore[misc]
    extra_context = {"by_email": sends_email, "production": is_production}
