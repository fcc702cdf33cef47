"""An account's one email address. Anyone can enter any address; one account can confirm it.

A confirmed address stays until the next is confirmed too. That one is pending meanwhile, and opens
nothing: it neither signs in nor gets resets.
"""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet

from .. import changes, languages
from ..models import User

# Anyone can add to the accounts that share an address, and each costs a mail or a password check.
MOST_SHARING = 5


def of(player: User) -> EmailAddress | None:
    return EmailAddress.objects.filter(user=player, email=player.email.lower()).first()


def is_confirmed(player: User) -> bool:
    return bool((address := of(player)) and address.verified)


def pending(player: User) -> EmailAddress | None:
    return _all_pending().filter(user=player).first()


@transaction.atomic
def newest(player: User) -> EmailAddress | None:
    """The pending address, or else the present one."""
    stored = changes.locked(player)
    if stored.email and not of(stored):
        # An account that a program made has no row of allauth's yet.
        replace(stored, stored.email.lower())
    return pending(stored) or of(stored)


def drop_pending(player: User) -> None:
    _all_pending().filter(user=player).delete()


@transaction.atomic
def enter(player: User, address: str) -> None:
    """Make this the account's address: at once, or if the present one is confirmed, when it is."""
    stored = changes.locked(player)
    if not is_confirmed(stored):
        replace(player, address)
    elif address == stored.email.lower():
        drop_pending(stored)
    else:
        _all_pending().filter(user=stored).exclude(email=address).delete()
        if EmailAddress.objects.get_or_create(user=stored, email=address)[1]:
            tell(stored, stored.email, "change_begun", address)


@transaction.atomic
def remove(player: User, address: str) -> None:
    """An old page may name an address that has been replaced since. A pending one moves up."""
    stored = changes.locked(player)
    if address != stored.email.lower():
        _all_pending().filter(user=stored, email=address).delete()
        return
    if is_confirmed(stored):
        tell(stored, address, "removed")
    following = pending(stored)
    replace(player, following.email if following else "")


@transaction.atomic
def replace(player: User, address: str) -> None:
    """Leave the account with this address alone, or with "" none."""
    changes.locked(player)
    EmailAddress.objects.filter(user=player).exclude(email=address).delete()
    if address:
        EmailAddress.objects.update_or_create(
            user=player, email=address, defaults={"primary": True}
        )
    player.email = address
    player.save(update_fields=["email"])


def tell(player: User, confirmed: str, news: str, new_address: str = "") -> None:
    context = {"user": player, "new_address": new_address}
    with languages.writing_to(player):
        get_adapter().render_mail(f"account/email/address_{news}", confirmed, context).send()


def accounts_at(address: str) -> list[User]:
    """The account that confirmed this address, or else the oldest of those that entered it."""
    rows = EmailAddress.objects.filter(email=address.lower())
    if owner := rows.filter(verified=True).select_related("user").first():
        return [owner.user]
    entered = rows.exclude(user__emailaddress__verified=True).values_list("user")
    # An account that a program made has no row of allauth's yet.
    made = User.objects.filter(email=address.lower()).values_list("pk")
    ids = made.union(entered).order_by("pk")[:MOST_SHARING]
    return list(User.objects.filter(pk__in=[pk for (pk,) in ids]).order_by("pk"))


def _all_pending() -> QuerySet[EmailAddress]:
    rows: QuerySet[EmailAddress] = EmailAddress.objects.filter(verified=False)
    return rows.filter(user__emailaddress__verified=True)
