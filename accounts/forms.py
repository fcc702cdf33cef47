from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.socialaccount.forms import SignupForm as SocialSignupForm
from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from . import former_names, names, offensive
from .mail import addresses
from .models import MAX_NAME_LENGTH, User
from .oidc import links

# Translators: under the field for a player's name.
SHORT_NAME_HELP = _("Shown on the leaderboards.")
JUST_TAKEN = _("Someone took that name a moment ago. Choose another.")
# Translators: under the field for a new password.
PASSWORD_HELP = _("At least 8 characters, and not a common one.")


def refuse_if_offensive(name: str) -> None:
    """For a name that is being chosen. As a model's validator it would lock stored names out."""
    if offensive.is_offensive(name):
        message = _("That name could offend other players, so please choose another.")
        raise ValidationError(message, code="offensive")


def clean_free_name(typed: str, account: User | None = None, *, vouched: bool = False) -> str:
    """The name to store, if it is free for a new account or for this one.

    A moderator has `vouched` for a real name that the check for offensive words would refuse.
    """
    name = names.clean_display_text(typed)
    User._meta.get_field("username").clean(name, None)
    if names.is_reserved(name):
        raise ValidationError(_("That name is reserved for the site and its house players."))
    is_new = not account or account.username != name
    if is_new and not vouched:
        refuse_if_offensive(name)
        if former_names.renamed_from(name):
            raise ValidationError(_("A moderator has withdrawn that name. Choose another."))
    if not (other := next((u for u in User.objects.named_like(name) if u != account), None)):
        if is_new and former_names.is_held(name, account):
            raise ValidationError(
                _("That name was in use a short while ago. It will be free in a day or so.")
            )
        return name
    if other.username == name:
        raise ValidationError(_("That name is taken."))
    if names.fold(other.username) == names.fold(name):
        raise ValidationError(_("That name is taken: another differs only by case or letter form."))
    raise ValidationError(_("That name is taken: another differs only by letters that look alike."))


class SiteLabelsMixin(forms.Form):
    """For allauth's forms, whose labels are in title case and repeated as placeholders."""

    labels: dict[str, StrOrPromise] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = PASSWORD_HELP if name == "password1" else ""
            field.widget.attrs.pop("placeholder", None)


class SignupForm(SiteLabelsMixin, allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = name_field(_("Username"), SHORT_NAME_HELP)
        self.fields["username"].widget.attrs["autofocus"] = True
        # The page asks for a name and a password. A program may post these two as well.
        for name in {"password2", "email"} - self.data.keys():
            del self.fields[name]


class LoginForm(SiteLabelsMixin, allauth_forms.LoginForm):  # type: ignore[misc]
    # The account, if it was found by a name that a moderator replaced.
    renamed: User | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label=_("Username or email"), max_length=254, widget=_name_input()
        )

    def clean_login(self) -> str:
        return str(self.cleaned_data["login"])

    def user_credentials(self) -> dict[str, str]:
        return self._credentials

    @cached_property
    def _credentials(self) -> dict[str, str]:
        typed, password = self.cleaned_data["login"], self.cleaned_data["password"]
        named = User.objects.named(typed)
        if not named:
            named = self.renamed = former_names.renamed_from(typed)
        if "@" not in typed:
            return {"username": named.username if named else typed, "password": password}
        accounts = addresses.accounts_at(typed)
        # A name can be somebody else's address.
        if named and named not in accounts:
            accounts.append(named)
        if len(accounts) > 1:
            accounts = [each for each in accounts if each.check_password(password)]
        # Wrong passwords count against the address. If they counted against the name, its
        # lock-out would tell whose address this is.
        name = accounts[0].username if accounts else ""
        return {"username": name, "password": password, "address": typed}


class ResetRequestForm(SiteLabelsMixin, allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        self.users = [each for each in addresses.accounts_at(address) if each.is_active]
        return address


class NewPasswordForm(SiteLabelsMixin):
    labels = {
        "oldpassword": _("Your password now"),
        "password1": _("New password"),
        "password2": _("New password (again)"),
    }


class ResetForm(NewPasswordForm, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    def unlinks(self) -> bool:
        """A reset takes an account back, also from one who linked it with the old password."""
        return bool(self.user.has_usable_password()) and links.is_linked(self.user)

    @transaction.atomic
    def save(self) -> None:
        unlinks = self.unlinks()
        super().save()
        if unlinks:
            links.unlink(self.user)


class ChangePasswordForm(NewPasswordForm, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    pass


class SetPasswordForm(NewPasswordForm, allauth_forms.SetPasswordForm):  # type: ignore[misc]
    pass


class YourPasswordForm(SiteLabelsMixin, allauth_forms.ReauthenticateForm):  # type: ignore[misc]
    labels = {"password": _("Your password")}


class WithPasswordForm(YourPasswordForm):
    """Asks for the password last. For an account without one, the view needs other proof."""

    def __init__(self, account: User, data: Any = None) -> None:
        super().__init__(data, user=account)
        password = self.fields.pop("password")
        if account.has_usable_password():
            self.fields["password"] = password


class EmailForm(WithPasswordForm):
    email = forms.EmailField(
        label=_("New address"), widget=forms.EmailInput({"autocomplete": "email"})
    )

    def clean_email(self) -> str:
        """Any address will do, so that nobody learns here who has an account."""
        return str(get_adapter().clean_email(self.cleaned_data["email"].lower()))


class EmailRemovalForm(WithPasswordForm):
    email = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, account: User, data: Any = None) -> None:
        super().__init__(account, data)
        self.initial["email"] = account.email


class RenameForm(forms.Form):
    def __init__(self, account: User, data: Any = None) -> None:
        super().__init__(data, initial={"username": account.username})
        self.account = account
        self.fields["username"] = name_field(_("New name"), _name_help())

    def clean_username(self) -> str:
        return clean_free_name(self.cleaned_data["username"], self.account)


class DeletionByNameForm(forms.Form):
    """For an account that has no password to ask for."""

    def __init__(self, account: User, data: Any = None) -> None:
        super().__init__(data)
        self.account = account
        self.fields["username"] = name_field(_("Type your username to confirm"))

    def clean_username(self) -> str:
        if names.fold(self.cleaned_data["username"]) != names.fold(self.account.username):
            raise ValidationError(_("That is not your username."))
        return self.account.username


def name_field(label: StrOrPromise, help_text: StrOrPromise = "") -> forms.CharField:
    # Typed with separate accents or jamo, a name is longer than it is once stored.
    return forms.CharField(
        label=label,
        help_text=help_text,
        max_length=4 * MAX_NAME_LENGTH,
        error_messages={"max_length": _too_long()},
        widget=_name_input(),
    )


def _name_help() -> str:
    # Translators: under the field for a player's name. A script is a writing system.
    return ngettext(
        "Shown on the leaderboards. Up to {count} character, in any script.",
        "Shown on the leaderboards. Up to {count} characters, in any script.",
        MAX_NAME_LENGTH,
    ).format(count=MAX_NAME_LENGTH)


def _too_long() -> str:
    return ngettext(
        "A name has at most {count} character.",
        "A name has at most {count} characters.",
        MAX_NAME_LENGTH,
    ).format(count=MAX_NAME_LENGTH)


def _name_input() -> forms.TextInput:
    return forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "dir": "auto"})


class NameForm(SiteLabelsMixin, SocialSignupForm):  # type: ignore[misc]
    """Signing up, for someone whom the provider has vouched for."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = name_field(_("Username"), _name_help())
        # Translators: "it" is an email address.
        self.fields["email"].help_text = _("Other players never see it.")
        if offensive.is_offensive(self.initial["username"]):
            self.initial["username"] = ""

    @transaction.atomic
    def save(self, request: HttpRequest) -> Any:
        # allauth would keep the provider's address even if it was cleared or replaced here.
        login, kept = self.sociallogin, self.cleaned_data["email"]
        login.email_addresses = [each for each in login.email_addresses if each.email == kept]
        return super().save(request)
