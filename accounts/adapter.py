from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.account.utils import passthrough_next_redirect_url
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.core.mail import EmailMessage
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from . import changes, languages, names
from .forms import clean_free_name
from .mail import addresses, letterhead, site_address
from .models import User

# The way back goes into links and mails.
MAX_NEXT_URL_LENGTH = 1000


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": _("That is not your password."),
        "incorrect_password": _("That is not your password."),
        "too_many_login_attempts": _(
            "Too many failed login attempts. Wait five minutes, or reset your password."
        ),
        "username_password_mismatch": _("No account has that name or email with that password."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return clean_free_name(username)

    def clean_email(self, email: str) -> str:
        # The form's own limit is longer than the column.
        User._meta.get_field("email").run_validators(email)
        return email

    def is_safe_url(self, url: str) -> bool:
        # Django would take a bare word for the name of a route, and fail to find it.
        is_address = url.startswith(("/", "http://", "https://")) and url.isprintable()
        try:
            return is_address and len(url) <= MAX_NEXT_URL_LENGTH and super().is_safe_url(url)
        except ValueError:
            return False

    def format_email_subject(self, subject: str) -> str:
        return letterhead.subject(subject)

    def render_mail(
        self, template_prefix: str, email: str, context: dict[str, Any], headers: Any = None
    ) -> EmailMessage:
        # Whoever asks for a link is most likely the player, if the account knows no better.
        with languages.writing_to(context["user"], otherwise=languages.active()):
            mail: EmailMessage = super().render_mail(template_prefix, email, context, headers)
            letterhead.add_to(mail)
        return mail

    def get_reset_password_from_key_url(self, key: str) -> str:
        link = self._on_own_host(super().get_reset_password_from_key_url(key))
        return str(passthrough_next_redirect_url(self.request, link, REDIRECT_FIELD_NAME))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return self._on_own_host(super().get_email_confirmation_url(request, emailconfirmation))

    @transaction.atomic
    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        player = changes.locked(email_address.user)
        # allauth would save the row anew if it had been dropped a moment ago.
        if not EmailAddress.objects.filter(pk=email_address.pk, verified=False).exists():
            return False
        was_confirmed = addresses.is_confirmed(player)
        if not super().confirm_email(request, email_address):
            return False
        if was_confirmed:
            addresses.tell(player, player.email, "replaced", email_address.email)
        return True

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_email_verification_redirect_url(self, email_address: EmailAddress) -> str:
        return reverse("account_email" if self.request.user.is_authenticated else "home")

    def set_password(self, user: User, password: str) -> None:
        # Saving the whole row could undo a ban, or bring back an account that was just deleted.
        user.set_password(password)
        with transaction.atomic():
            changes.locked(user)
            user.save(update_fields=["password"])

    def reauthenticate(self, user: User, password: str) -> bool:
        # allauth would look the account up by its name, which another tab may be changing.
        self.pre_authenticate(self.request, username=user.username)
        if is_right := user.check_password(password):
            self._rollback_login_failed_rl_usage()
        return is_right

    def _on_own_host(self, link: str) -> str:
        return site_address.of(self.request) + urlsplit(link).path

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth adds the Host header, port included, so a guesser could vary it for fresh tries.
        typed = (
            credentials.get("address") or credentials.get("username") or credentials.get("email")
        )
        return names.fold(typed or "")
