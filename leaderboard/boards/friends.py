"""A player's own people: those whom they follow, and the members of their leagues."""

from django.db.models import Value

from accounts.models import User

# Fifty full leagues would be 25,000.
MOST_FRIENDS = 1000


def friends_of(player_id: int) -> list[User]:
    """Those followed come first, so they are never cut off."""
    people = User.objects.filter(is_active=True, bot_account=False).exclude(pk=player_id)
    people = people.only("username", "name_skeleton")
    followed = people.filter(followers__follower=player_id).annotate(distance=Value(0))
    members = people.filter(
        memberships__left_at=None,
        memberships__league__memberships__player=player_id,
        memberships__league__memberships__left_at=None,
    ).annotate(distance=Value(1))
    nearest = followed.union(members).order_by("distance", "name_skeleton")[:MOST_FRIENDS]
    return list(dict.fromkeys(nearest))
