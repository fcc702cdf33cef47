"""What ends all of an account's sessions revokes its tokens too."""

from typing import Any

from allauth.account.signals import password_changed, password_reset, password_set
from django.db.models.signals import post_save
from django.dispatch import receiver

from ..models import User


@receiver([password_changed, password_reset, password_set])
def revoke_with_the_password(user: User, **kwargs: Any) -> None:
    """Whoever knew the old one could have made a token."""
    user.tokens.all().delete()


@receiver(post_save, sender=User)
def revoke_on_a_ban(instance: User, **kwargs: Any) -> None:
    if not instance.is_active:
        instance.tokens.all().delete()
