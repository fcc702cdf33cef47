from typing import Any

from allauth.account.signals import password_reset
from allauth.core import ratelimit
from django.contrib.auth import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from . import names, sessions
from .models import User


@receiver(user_logged_in)
def date_the_session(request: HttpRequest, **kwargs: Any) -> None:
    sessions.renew(request)


@receiver(password_reset)
def forget_wrong_passwords(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """allauth does this only for those that were tried under the address."""
    ratelimit.clear(request, action="login_failed", key=names.fold(user.username))
