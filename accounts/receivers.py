from typing import Any

from allauth.account.signals import password_reset
from allauth.core import ratelimit
from django.contrib.auth import user_logged_in
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from . import languages, names, reauthentication, sessions
from .mail import addresses
from .models import User, new_password


@receiver(user_logged_in)
def note_the_sign_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    sessions.renew(request)
    languages.activate_choice(user)
    reauthentication.note_sign_in(request, user)


@receiver(new_password)
def undo_what_the_old_password_allowed(player: User, **kwargs: Any) -> None:
    """Whoever knew it could have made a token, or entered an address to confirm later."""
    player.tokens.all().delete()
    addresses.drop_pending(player)


@receiver(post_save, sender=User)
def revoke_tokens_on_a_ban(instance: User, **kwargs: Any) -> None:
    if not instance.is_active:
        instance.tokens.all().delete()


@receiver(password_reset)
def forget_wrong_passwords(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """allauth does this only for those that were tried under the address."""
    name = names.fold(user.username)
    # A name that is another's address shares its count, and must not buy fresh guesses at it.
    if all(each == user for each in addresses.accounts_at(name)):
        ratelimit.clear(request, action="login_failed", key=name)
