"""Finding and following players. A banned account is not found."""

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Length
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.changes import lock_player
from accounts.models import Block, User
from game import visibility
from game.service.refusals import Forbidden, NotFound, Refusal
from game.service.viewer import Viewer

from ..boards.friends import followed_by
from ..models import Follow

MAX_FOLLOWED = 500
MATCHES_SHOWN = 20


def find_player(viewer: Viewer, player_id: int) -> User:
    found = User.objects.filter(pk=player_id, is_active=True).select_related("rating").first()
    if found is None:
        raise NotFound(_("There is no such player."))
    visibility.require_shown(viewer, found)
    return found


def search(viewer: Viewer, text: str) -> list[User]:
    """Names that contain the text, however it is typed, the shortest first."""
    matches = User.objects.matching(text).filter(is_active=True).select_related("rating")
    first = matches.order_by(Length("name_skeleton"), "username")[: 4 * MATCHES_SHOWN]
    return visibility.shown(viewer, first)[:MATCHES_SHOWN]


@transaction.atomic
def follow(follower: User, followed: User) -> None:
    if followed == follower:
        raise Refusal("follow_self", _("You are on your own boards already."))
    if followed.is_bot:
        raise Refusal("follow_bot", _("Bots are listed under the boards, and not followed."))
    lock_player(follower.pk)
    either_way = Q(blocker=follower, blocked=followed) | Q(blocker=followed, blocked=follower)
    if Block.objects.filter(either_way).exists():
        raise Forbidden("not_followable", _("You cannot follow this player."))
    if len(set(followed_by(follower.pk)) - {followed}) >= MAX_FOLLOWED:
        message = ngettext(
            "You can follow {count} player. Unfollow one first.",
            "You can follow {count} players. Unfollow one first.",
            MAX_FOLLOWED,
        )
        raise Refusal("too_many", message.format(count=MAX_FOLLOWED))
    Follow.objects.get_or_create(follower=follower, followed=followed)


def unfollow(follower: User, player_id: int) -> None:
    Follow.objects.filter(follower=follower, followed=player_id).delete()
