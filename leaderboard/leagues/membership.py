"""Finding, joining and leaving. To an outsider a league is exactly as if it did not exist."""

from collections.abc import Collection
from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.changes import lock_player
from accounts.models import User
from game.models import Game
from game.play import contests
from game.realtime.broadcasts import announce
from game.service.compiled import compiled
from game.service.refusals import Forbidden, NotFound, Refusal
from game.service.viewer import Viewer

from .models import League, Membership

MAX_MEMBERS = 500
MAX_LEAGUES_A_PLAYER = 50


def leagues_of(player: User) -> QuerySet[League]:
    present = Q(memberships__left_at=None, memberships__player__is_active=True)
    return (
        _joined(player).annotate(size=Count("memberships", filter=present)).order_by("created_at")
    )


def first_owned_by(player: User) -> League | None:
    return next(iter(_oldest_owned(player.pk)), None)


@compiled
def _oldest_owned(player_id: int) -> QuerySet[League]:
    return League.objects.filter(owner=player_id).order_by("created_at")[:1]


def members_of(league: League) -> QuerySet[User]:
    """The longest-standing first, without banned accounts."""
    members = User.objects.filter(
        memberships__league=league, memberships__left_at=None, is_active=True
    )
    return members.order_by("memberships__joined_at", "pk")


def members_at(league_id: str, end: datetime) -> set[int]:
    """Those in a table that ends then, or has yet to. The removed and the banned are in none."""
    stays = Membership.objects.filter(league=league_id, joined_at__lt=end, player__is_active=True)
    return set(stays.exclude(left_at__lt=end).values_list("player", flat=True))


def former_members_of(league: League) -> QuerySet[User]:
    """Those who have left and still stand in past tables, the latest to leave first."""
    present = league.memberships.filter(left_at=None).values("player")
    former = User.objects.filter(memberships__league=league, is_active=True).exclude(pk__in=present)
    return former.annotate(left_at=Max("memberships__left_at")).order_by("-left_at")


def find_league(league_id: str, member_id: int, lock: bool = False) -> League:
    leagues = League.objects.filter(pk=league_id)
    league = (leagues.select_for_update() if lock else leagues).first()
    if league is None or not is_member(league, member_id):
        raise NotFound(_("There is no such league, or you are not in it."))
    return league


def find_invitation(token: str, lock: bool = False) -> League:
    leagues = League.objects.filter(invitation=token)
    if league := (leagues.select_for_update() if lock else leagues).first():
        return league
    raise NotFound(_("This invitation is mistyped or has been withdrawn. Ask for a new link."))


def is_member(league: League, player_id: int) -> bool:
    return league.memberships.filter(player=player_id, left_at=None).exists()


def members_among(league_id: str, viewers: Collection[Viewer]) -> set[Viewer]:
    accounts = {viewer.user_id for viewer in viewers if viewer.user_id}
    stays = Membership.objects.filter(league=league_id, left_at=None, player__in=accounts)
    return set(map(Viewer, stays.values_list("player", flat=True)))


def require_not_removed(league: League, player: User) -> None:
    if league.removals.filter(player=player).exists():
        raise Forbidden("removed", _("You were removed from this league. Ask for a new link."))


def require_room_for_a_league(player: User) -> None:
    if _joined(player).count() >= MAX_LEAGUES_A_PLAYER:
        message = ngettext(
            "You can be in {count} league. Leave one first.",
            "You can be in {count} leagues. Leave one first.",
            MAX_LEAGUES_A_PLAYER,
        )
        raise Refusal("too_many", message.format(count=MAX_LEAGUES_A_PLAYER))


@transaction.atomic
def join(token: str, player: User) -> League:
    lock_player(player.pk)
    league = find_invitation(token, lock=True)
    if is_member(league, player.pk):
        return league
    require_not_removed(league, player)
    if members_of(league).count() >= MAX_MEMBERS:
        message = ngettext(
            "This league is full: it has {count} member.",
            "This league is full: it has {count} members.",
            MAX_MEMBERS,
        )
        raise Refusal("league_full", message.format(count=MAX_MEMBERS))
    require_room_for_a_league(player)
    Membership.objects.create(league=league, player=player)
    announce(league.group, {})
    return league


@transaction.atomic
def leave(league_id: str, member: User) -> None:
    league = find_league(league_id, member.pk, lock=True)
    if league.owner_id == member.pk:
        raise Refusal("owner_stays", _("Hand the league over, or delete it, before you leave."))
    league.memberships.filter(player=member, left_at=None).update(left_at=timezone.now())
    after_leaving(league, member)


def after_leaving(league: League, former: User) -> None:
    """Take them off the open tables, and end their games in the league's tournaments."""
    announce(league.group, {})
    games = Game.objects.filter(player=former, deal__round__tournament__league=league)
    # Afterwards, since ending a game locks its player, and that lock comes before the league's.
    transaction.on_commit(partial(contests.cut_short, games))


def _joined(player: User) -> QuerySet[League]:
    stays = Membership.objects.filter(player=player, left_at=None)
    return League.objects.filter(pk__in=stays.values("league"))
