"""Finding and following players. A banned account is not found."""

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Length

from accounts.changes import lock_player
from accounts.models import User
from game.service.refusals import NotFound, Refusal

from ..models import Follow

MAX_FOLLOWED = 500
MATCHES_SHOWN = 20


def find_player(player_id: int) -> User:
    if player := User.objects.filter(pk=player_id, is_active=True).select_related("rating").first():
        return player
    raise NotFound("There is no such player.")


def search(text: str) -> list[User]:
    """Names that contain the text, however it is typed, the shortest first."""
    matches = User.objects.matching(text).filter(is_active=True).select_related("rating")
    return list(matches.order_by(Length("name_skeleton"), "username")[:MATCHES_SHOWN])


def followed_by(player: User) -> QuerySet[User]:
    return User.objects.filter(followers__follower=player, is_active=True).order_by("name_skeleton")


@transaction.atomic
def follow(follower: User, followed: User) -> None:
    if followed == follower:
        raise Refusal("follow_self", "You are on your own boards already.")
    if followed.is_bot:
        raise Refusal("follow_bot", "Bots are listed under the boards, and not followed.")
    lock_player(follower.pk)
    if followed_by(follower).exclude(pk=followed.pk).count() >= MAX_FOLLOWED:
        raise Refusal("too_many", f"You can follow {MAX_FOLLOWED} players. Unfollow one first.")
    Follow.objects.get_or_create(follower=follower, followed=followed)


def unfollow(follower: User, followed: User) -> None:
    Follow.objects.filter(follower=follower, followed=followed).delete()
