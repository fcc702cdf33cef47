"""Who is playing a daily right now."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import User
from game import access, visibility
from game.deals import calendar
from game.models import Deal, Game
from game.service.viewer import Viewer

LISTED = 8
ACTIVE_WITHIN = timedelta(minutes=10)
# The time of a game's last move is inside its log, so only the newest games are read for it.
CANDIDATES = 100


def playing_now(viewer: Viewer, deal: Deal) -> list[Game]:
    """Games that the viewer may watch and that have moved lately, the furthest along first."""
    games = Game.objects.playing().filter(
        # Every attempt has this deadline, and naming it lets the index skip ended games.
        deadline=calendar.closing_of(deal.daily.date),
        deal=deal,
        ranked=True,
        player__in=access.watchable_by(viewer, User.objects.filter(is_active=True)),
    )
    newest = games.select_related("player").order_by("-started_at")[:CANDIDATES]
    since = timezone.now() - ACTIVE_WITHIN
    active = visibility.games_shown(viewer, (each for each in newest if _last_active(each) > since))
    latest = sorted(active, key=_last_active, reverse=True)[:LISTED]
    return sorted(latest, key=lambda game: (-game.home, game.started_at))


def _last_active(game: Game) -> datetime:
    return game.started_at + timedelta(milliseconds=game.log[-1][1] if game.log else 0)
