"""An account's one email address. Anyone can enter any address; one account can confirm it."""

from allauth.account.models import EmailAddress
from django.db import transaction

from . import changes
from .models import User

# Anyone can add to the accounts that share an address, and each costs a mail or a password check.
MOST_SHARING = 5


def of(player: User) -> EmailAddress | None:
    return EmailAddress.objects.filter(user=player, email=player.email.lower()).first()


def is_confirmed(player: User) -> bool:
    return bool((address := of(player)) and address.verified)


def left_pending(player: User) -> str:
    """Release 0.1 kept a new address beside a confirmed one. It lasts until the next change."""
    others = EmailAddress.objects.filter(user=player).exclude(email=player.email.lower())
    return str(others.values_list("email", flat=True).first() or "")


@transaction.atomic
def change(player: User, address: str) -> None:
    """Replace the account's address, or with "" remove it."""
    changes.locked(player)
    EmailAddress.objects.filter(user=player).exclude(email=address).delete()
    if address:
        EmailAddress.objects.update_or_create(
            user=player, email=address, defaults={"primary": True}
        )
    player.email = address
    player.save(update_fields=["email"])


def accounts_at(address: str) -> list[User]:
    """The account that confirmed this address, or else the oldest of those that entered it."""
    rows = EmailAddress.objects.filter(email=address.lower())
    if owner := rows.filter(verified=True).select_related("user").first():
        return [owner.user]
    # An account that a program made has no row of allauth's yet.
    made = User.objects.filter(email=address.lower()).values_list("pk")
    ids = made.union(rows.values_list("user")).order_by("pk")[:MOST_SHARING]
    return list(User.objects.filter(pk__in=[pk for (pk,) in ids]).order_by("pk"))
