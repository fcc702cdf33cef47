from typing import Any

from allauth.account import forms as allauth_forms


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Shown on the leaderboards."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["email"].help_text = "Without one, a forgotten password cannot be reset."
