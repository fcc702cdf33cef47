"""What a league's owner can do. Locks are taken in one order: the player, then the league."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import names
from accounts.changes import lock_player
from accounts.models import User
from game.realtime.broadcasts import announce
from game.service.refusals import Forbidden, NotFound

from . import membership
from .models import League, Membership, Removal, new_invitation


@transaction.atomic
def create(owner: User, name: str) -> League:
    """The name has passed `LeagueForm`. Raises a `ValidationError` if the owner uses it already."""
    lock_player(owner.pk)
    membership.require_room_for_a_league(owner)
    league = League(owner=owner, name=name)
    _require_distinct_name(league)
    league.save()
    Membership.objects.create(league=league, player=owner)
    return league


@contextmanager
def owned(league_id: str, owner: User) -> Iterator[League]:
    """The league, locked, so that it cannot change hands during one of the functions below."""
    with transaction.atomic():
        lock_player(owner.pk)
        league = membership.find_league(league_id, owner.pk, lock=True)
        require_owner(league, owner)
        yield league


def require_owner(league: League, member: User) -> None:
    if league.owner_id != member.pk:
        raise Forbidden("not_owner", _("Only the league's owner can do that."))


def rename(league: League, name: str) -> None:
    league.name = name
    _require_distinct_name(league)
    league.save(update_fields=["name"])


def renew_invitation(league: League) -> None:
    league.invitation = new_invitation()
    league.save(update_fields=["invitation"])
    league.removals.all().delete()


def revoke_invitation(league: League) -> None:
    league.invitation = None
    league.save(update_fields=["invitation"])


def remove(league: League, member_id: int) -> None:
    """Unlike leaving, this takes the member out of past tables. It works on one who has left."""
    former = membership.former_members_of(league).filter(pk=member_id).first()
    member = former or _other_member(league, member_id)
    league.memberships.filter(player=member).delete()
    Removal.objects.create(league=league, player=member)
    membership.after_leaving(league, member)


def hand_over(league: League, member_id: int) -> None:
    # The name is not checked against the new owner's leagues: a refusal would reveal those.
    league.owner = _other_member(league, member_id)
    league.save(update_fields=["owner"])


@transaction.atomic
def leave_all(leaver: User) -> None:
    """Before an account is deleted: each of its leagues goes to its longest-standing member."""
    lock_player(leaver.pk)
    stays = Membership.objects.filter(player=leaver)
    joined = League.objects.filter(pk__in=stays.values("league")).order_by("pk")
    leagues = list(joined.select_for_update())
    # At once, or accounts that are deleted together could inherit from each other.
    stays.delete()
    for league in leagues:
        announce(league.group, {})
        if league.owner_id != leaver.pk:
            continue
        if heir := membership.members_of(league).first():
            hand_over(league, heir.pk)
        else:
            league.delete()


@transaction.atomic
def step_down(banned: User) -> None:
    """A banned owner can manage nothing, so another member takes over and the link is withdrawn."""
    for league in League.objects.filter(owner=banned).order_by("pk").select_for_update():
        revoke_invitation(league)
        if heir := membership.members_of(league).exclude(pk=banned.pk).first():
            hand_over(league, heir.pk)


def _other_member(league: League, member_id: int) -> User:
    others = membership.members_of(league).exclude(pk=league.owner_id)
    if member := others.filter(pk=member_id).first():
        return member
    raise NotFound(_("That player is not one of this league's other members."))


def _require_distinct_name(league: League) -> None:
    others = League.objects.filter(owner=league.owner_id).exclude(pk=league.pk)
    for other in others.values_list("name", flat=True):
        if any(key(other) == key(league.name) for key in (names.skeleton, names.outline)):
            message = _("You already have a league called “{name}”, and this name looks the same.")
            raise ValidationError(message.format(name=other), code="too_alike")
