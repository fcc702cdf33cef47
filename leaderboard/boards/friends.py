"""A player's own people: those whom they follow, and the members of their leagues."""

from django.db.models import Q, QuerySet, Value

from accounts.models import Block, User
from game import visibility
from game.service.compiled import compiled
from game.service.viewer import Viewer

from ..models import Follow

# Fifty full leagues would be 25,000.
MOST_FRIENDS = 1000


def followed_by(player_id: int) -> list[User]:
    """One who has gone private is left out until they share a league or come back."""
    followed = User.objects.filter(followers__follower=player_id, is_active=True)
    followed = followed.only("username", "private").order_by("name_skeleton")
    return visibility.shown(Viewer(player_id), followed)


def friends_of(player_id: int) -> list[User]:
    """Those followed come first, so they are never cut off. None is hidden from the player."""
    # Most players have none, and the whole query is slow to plan.
    if not _has_ties(player_id):
        return []
    return list(dict.fromkeys(_nearest(player_id)))[:MOST_FRIENDS]


@compiled
def _has_ties(player_id: int) -> QuerySet[Follow, int]:
    followed = Follow.objects.filter(follower=player_id).values_list("pk", flat=True)
    leagues = User.objects.filter(memberships__player=player_id).values_list("pk", flat=True)
    return followed.union(leagues, all=True)[:1]


@compiled
def _nearest(player_id: int) -> QuerySet[User]:
    people = User.objects.filter(is_active=True, bot_account=False).exclude(pk=player_id)
    people = people.only("username", "name_skeleton")
    # A private player can only be a friend by a league, and a block ends following.
    followed = people.filter(followers__follower=player_id, private=False)
    followed = followed.annotate(distance=Value(0))
    blocked = Block.objects.filter(blocker=player_id).values("blocked")
    blocking = Block.objects.filter(blocked=player_id).values("blocker")
    members = (
        people.exclude(Q(pk__in=blocked) | Q(pk__in=blocking))
        .filter(
            memberships__left_at=None,
            memberships__league__memberships__player=player_id,
            memberships__league__memberships__left_at=None,
        )
        .annotate(distance=Value(1))
    )
    return followed.union(members).order_by("distance", "name_skeleton")[:MOST_FRIENDS]
