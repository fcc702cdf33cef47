from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.core.exceptions import ValidationError

from . import names
from .models import MAX_NAME_LENGTH, User

NAME_HELP = f"Shown on the leaderboards. Up to {MAX_NAME_LENGTH} characters, in any script."
JUST_TAKEN = "Someone took that name a moment ago. Choose another."


def clean_free_name(typed: str, account: User | None = None) -> str:
    """The name to store, if it is free for a new account or for this one."""
    name = names.clean_display_text(typed)
    User._meta.get_field("username").clean(name, None)
    if names.is_reserved(name):
        raise ValidationError("That name is reserved for the site and its house players.")
    if not (other := next((u for u in User.objects.named_like(name) if u != account), None)):
        return name
    if other.username == name:
        raise ValidationError("That name is taken.")
    if names.fold(other.username) == names.fold(name):
        raise ValidationError("That name is taken: another differs only by case or letter form.")
    raise ValidationError("That name is taken: another differs only by letters that look alike.")


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = name_field("Username")
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["email"].help_text = "Without one, a forgotten password cannot be reset."


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = name_field("Username", help_text="")

    def clean_login(self) -> str:
        """The name as stored, so that every spelling also shares one limit on wrong passwords."""
        typed: str = self.cleaned_data["login"]
        account = User.objects.named(typed)
        return account.username if account else typed


class RenameForm(forms.Form):
    def __init__(self, account: User, data: Any = None) -> None:
        super().__init__(data, initial={"username": account.username})
        self.account = account
        self.fields["username"] = name_field("New name")

    def clean_username(self) -> str:
        return clean_free_name(self.cleaned_data["username"], self.account)


class DeletionForm(allauth_forms.ReauthenticateForm):  # type: ignore[misc]
    def __init__(self, account: User, data: Any = None) -> None:
        super().__init__(data, user=account)
        self.fields["password"].label = "Your password"


def name_field(label: str, help_text: str = NAME_HELP) -> forms.CharField:
    attributes = {"autocomplete": "username", "autocapitalize": "none", "dir": "auto"}
    # Typed with separate accents or jamo, a name is longer than it is once stored.
    return forms.CharField(
        label=label,
        help_text=help_text,
        max_length=4 * MAX_NAME_LENGTH,
        error_messages={"max_length": f"A name has at most {MAX_NAME_LENGTH} characters."},
        widget=forms.TextInput(attributes),
    )
