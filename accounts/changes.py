"""Changes to an account, which take turns on its row. One that is gone raises `DoesNotExist`."""

from collections.abc import Collection

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet

from . import former_names
from .models import User

# Nobody can choose a name with brackets.
NAMELESS = "(deleted account)"


def locked(player: User) -> User:
    """The account as it is now, kept so until the transaction ends."""
    return User.objects.select_for_update(no_key=True).get(pk=player.pk)


def lock_player(player_id: int, *others: int) -> None:
    """Make other transactions about these players wait for this one. References to them do not."""
    list(locking([player_id, *others]))


def locking(player_ids: Collection[int]) -> QuerySet[User, tuple[int]]:
    players = User.objects.filter(pk__in=player_ids).order_by("pk")
    return players.select_for_update(no_key=True).values_list("pk")


@transaction.atomic
def rename(player: User, name: str, *, by_moderator: bool = False) -> None:
    """An `IntegrityError` says that someone else has just taken the name."""
    stored = locked(player)
    former_names.remember(stored, signs_in=by_moderator)
    stored.username = name
    stored.save(update_fields=["username"])


@transaction.atomic
def ban(player: User) -> None:
    """End their sessions and sockets for good and pass their leagues on. Their results stay."""
    player.is_active = False
    player.times_banned = locked(player).times_banned + 1
    # The apps above do their parts when the account is saved.
    player.save(update_fields=["is_active", "times_banned"])


@transaction.atomic
def lift_ban(player: User) -> None:
    locked(player)
    player.is_active = True
    player.save(update_fields=["is_active"])


@transaction.atomic
def delete(player: User) -> None:
    """Each app clears or hands on its own rows when the deletion is signalled."""
    # This stronger lock also keeps out new rows that refer to the account.
    if stored := User.objects.select_for_update().filter(pk=player.pk).first():
        _anonymise_log(stored)
        stored.delete()


def _anonymise_log(player: User) -> None:
    """The actions stay in the moderators' log, and the name goes."""
    about = ContentType.objects.get_for_model(User)
    LogEntry.objects.filter(content_type=about, object_id=player.pk).update(object_repr=NAMELESS)
    if (made := LogEntry.objects.filter(user=player)).exists():
        made.update(user=_stand_in())


def _stand_in() -> User:
    """Django's log needs an account for each entry. This one is closed, so no page lists it."""
    closed = {"username": NAMELESS, "is_active": False, "password": make_password(None)}
    return User.objects.get_or_create(house_key="deleted-account", defaults=closed)[0]
