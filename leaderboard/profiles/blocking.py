"""Blocking a player, who is not told. `game.visibility` hides them from the one who blocks."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.changes import lock_player
from accounts.models import Block, User
from game import visibility
from game.realtime.identity import recheck_sockets_of
from game.service.refusals import NotFound, Refusal
from game.service.viewer import Viewer

from ..models import Follow

MAX_BLOCKED = 500


def blocked_by(player: User) -> list[User]:
    """The latest first, and by name unless they are private."""
    blocked = list(User.objects.filter(blockers__blocker=player).order_by("-blockers__pk"))
    hidden = visibility.hidden_from(Viewer(player.pk), blocked)
    private = {pk: reason for pk, reason in hidden.items() if reason is visibility.PRIVATE}
    return [visibility.as_seen(each, private) for each in blocked]


@transaction.atomic
def block(blocker: User, player_id: int) -> None:
    """By id, so that someone who has gone private or been banned can still be blocked."""
    # Both, since following takes the follower's lock.
    lock_player(blocker.pk, player_id)
    if not (blocked := User.objects.filter(pk=player_id).first()):
        raise NotFound(_("There is no such player."))
    if blocked == blocker or blocked.is_bot:
        raise Refusal("bad_request", _("You can block only other people."))
    if blocker.blocks.exclude(blocked=blocked).count() >= MAX_BLOCKED:
        message = ngettext(
            "You can block {count} player. Unblock one first.",
            "You can block {count} players. Unblock one first.",
            MAX_BLOCKED,
        )
        raise Refusal("too_many", message.format(count=MAX_BLOCKED))
    Block.objects.get_or_create(blocker=blocker, blocked=blocked)
    either_way = Q(follower=blocker, followed=blocked) | Q(follower=blocked, followed=blocker)
    Follow.objects.filter(either_way).delete()
    # Each may be watching the other's table.
    for player in (blocker, blocked):
        recheck_sockets_of(Viewer(player.pk))


def unblock(blocker: User, player_id: int) -> None:
    blocker.blocks.filter(blocked=player_id).delete()
