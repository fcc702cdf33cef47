from typing import Any

from allauth.socialaccount import forms as allauth_forms
from django.db import transaction
from django.http import HttpRequest

from ..forms import InOurWords, name_field


class NameForm(InOurWords, allauth_forms.SignupForm):  # type: ignore[misc]
    """Signing up, for someone whom the provider has vouched for."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = name_field("Username")
        self.fields["email"].help_text = "Other players never see it."

    @transaction.atomic
    def save(self, request: HttpRequest) -> Any:
        # allauth would keep the provider's address even if it was cleared or replaced here.
        login, kept = self.sociallogin, self.cleaned_data["email"]
        login.email_addresses = [each for each in login.email_addresses if each.email == kept]
        return super().save(request)
