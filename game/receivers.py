"""What changes to accounts and passing deadlines mean for games and open sockets."""

from datetime import datetime
from typing import Any

from django.contrib import messages
from django.contrib.auth import user_logged_in, user_logged_out
from django.db import transaction
from django.db.models import Max
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import former_names
from accounts.models import User
from accounts.tokens.models import Token

from . import guests, modes
from .engine import Status
from .models import Game
from .realtime import identity, protocol
from .realtime.broadcasts import announce
from .service.viewer import GUEST_SESSION_KEY, Viewer
from .signals import game_ended
from .study import reviews


@receiver(user_logged_in)
def keep_guest_games(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if key := request.session.pop(GUEST_SESSION_KEY, ""):
        for deal in guests.adopt(Viewer(guest=key), Viewer(user.pk)):
            # Translators: {deal} is a title, such as "Classic #12". A board is a leaderboard.
            message = _(
                "Your game on {deal} no longer counts for its board, "
                "because this browser was shown its stock while you were signed out."
            )
            messages.warning(request, message.format(deal=deal), fail_silently=True)
        identity.recheck_sockets_of(Viewer(guest=key))


@receiver(user_logged_out)
def end_sockets(request: HttpRequest, **kwargs: Any) -> None:
    if request.session.session_key:
        identity.end_sockets_of_session(request.session.session_key)


@receiver([post_save, post_delete], sender=User)
def recheck_sockets(instance: User, **kwargs: Any) -> None:
    """A new password or a ban ends sessions, which sockets would not notice by themselves."""
    if not kwargs.get("created") and kwargs.get("update_fields") != {"last_login"}:
        identity.recheck_sockets_of(Viewer(instance.pk))


@receiver(post_delete, sender=Token)
def end_sockets_of_token(instance: Token, **kwargs: Any) -> None:
    identity.recheck_sockets_of(Viewer(instance.player_id))


@receiver(former_names.closing_asked)
def last_closing(player_ids: list[int], **kwargs: Any) -> datetime | None:
    added_up = [*modes.having(summed=True), *modes.having(totalled=True)]
    begun = Game.objects.filter(
        player__in=player_ids, mode__in=added_up, deal__public_at__gt=timezone.now()
    )
    closing: datetime | None = begun.aggregate(last=Max("deal__public_at"))["last"]
    return closing


@receiver(pre_delete, sender=User)
def hold_name(instance: User, **kwargs: Any) -> None:
    """Or the same name could come back for a second attempt."""
    if closing := last_closing([instance.pk]):
        former_names.hold(instance, closing)


@receiver(game_ended)
def announce_expiry(game: Game, **kwargs: Any) -> None:
    """Every other end is a move, which its socket broadcasts."""
    if game.status == Status.EXPIRED:
        announce(protocol.game_group(game.pk), protocol.state(game))


@receiver(game_ended)
def queue_review(game: Game, **kwargs: Any) -> None:
    """After the commit, so that nothing about a review can cost the last move."""
    if reviews.is_worth_reviewing(game):
        transaction.on_commit(lambda: reviews.queue_unasked(game), robust=True)
