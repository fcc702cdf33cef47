"""Which account an identity at the provider signs in to. An email address never decides that."""

from allauth.socialaccount.models import SocialAccount
from django.db import transaction

from .. import changes
from ..models import User


def is_linked(player: User) -> bool:
    return bool(SocialAccount.objects.filter(user=player).exists())


@transaction.atomic
def link(player: User, identity: SocialAccount) -> bool:
    """Make this the account's one identity. False if it is another account's."""
    changes.locked(player)
    stored, _ = SocialAccount.objects.get_or_create(
        provider=identity.provider,
        uid=identity.uid,
        defaults={"user": player, "extra_data": identity.extra_data},
    )
    if stored.user_id != player.pk:
        return False
    SocialAccount.objects.filter(user=player).exclude(pk=stored.pk).delete()
    return True


def unlink(player: User) -> None:
    SocialAccount.objects.filter(user=player).delete()
