from typing import Any

from allauth.account.signals import user_signed_up
from django.conf import settings
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import languages
from accounts.models import User

from .signup_policy import SESSION_KEY, inviter
from .views import marking


@receiver(user_signed_up)
def log_the_invitation(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Any league's owner can let people in, so moderators must be able to see who did."""
    if invited_by := inviter(request):
        LogEntry.objects.log_actions(invited_by, [user], CHANGE, "Invited this player.")


@receiver(user_signed_up)
def keep_the_guests_marking(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if chosen := request.session.get(marking.SESSION_KEY):
        user.marking = chosen
        user.save(update_fields=["marking"])


@receiver(user_signed_up)
def keep_the_guests_language(request: HttpRequest, user: User, **kwargs: Any) -> None:
    user.language = languages.supported(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))
    user.last_language = languages.active()
    user.save(update_fields=["language", "last_language"])


@receiver(user_logged_in)
def forget_the_invitation(request: HttpRequest, **kwargs: Any) -> None:
    """A ban leaves the session in place, and with it a way to sign up again."""
    request.session.pop(SESSION_KEY, None)
