"""Who is playing a daily right now."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from game import access, visibility
from game.deals import calendar
from game.models import Deal, Game
from game.service.compiled import compiled
from game.service.viewer import Viewer

from .entries import ABOUT_PLAYER, Player
from .recent import recently

LISTED = 8
# Enough to fill the list after a viewer's blocks.
KEPT = 2 * LISTED
ACTIVE_WITHIN = timedelta(minutes=10)
# The time of a game's last move is inside its log, so only the newest games are read for it.
CANDIDATES = 100


@dataclass(frozen=True)
class Table:
    player: Player
    game_id: str
    home: int
    score: int
    started_at: datetime
    active_at: datetime


def playing_now(viewer: Viewer, deal: Deal) -> list[Table]:
    """Games that the viewer may watch and that have moved lately, the furthest along first."""
    active = recently(f"playing:{deal.pk}", lambda: _active(deal))
    hidden = visibility.hidden_from(viewer, (each.player for each in active if each.player.private))
    shown = [each for each in active if each.player.pk not in hidden]
    open_to_viewer = _watchable(viewer, [each.player.pk for each in shown])
    latest = [each for each in shown if each.player.pk in open_to_viewer][:LISTED]
    return sorted(latest, key=lambda each: (-each.home, each.started_at))


def _active(deal: Deal) -> list[Table]:
    """The latest to move first. Private players, whom few can see, take no other's place."""
    since, tables = timezone.now() - ACTIVE_WITHIN, []
    for pk, home, score, began, log, *about in _newest(
        deal.pk, calendar.closing_of(deal.daily.date)
    ):
        if (active_at := began + timedelta(milliseconds=log[-1][1] if log else 0)) > since:
            tables.append(Table(Player(*about), pk, home, score, began, active_at))
    tables.sort(key=attrgetter("active_at"), reverse=True)
    public = [each for each in tables if not each.player.private][:KEPT]
    return [each for each in tables if each.player.private or each in public]


@compiled
def _newest(deal_id: int, closing: datetime) -> QuerySet[Game, Any]:
    games = Game.objects.playing().filter(
        # Every attempt has this deadline, and naming it lets the index skip ended games.
        deadline=closing,
        deal=deal_id,
        ranked=True,
        player__in=access.watchable_by(Viewer(), User.objects.filter(is_active=True)),
    )
    about = (f"player__{field}" for field in ABOUT_PLAYER)
    rows = games.values_list("pk", "home", "score", "started_at", "log", *about)
    return rows.order_by("-started_at")[:CANDIDATES]


@compiled
def _watchable(viewer: Viewer, player_ids: list[int]) -> QuerySet[User, int]:
    """Less those whom the viewer has blocked, which saves `visibility` a query."""
    players = access.watchable_by(viewer, User.objects.filter(pk__in=player_ids))
    if viewer.user_id:
        players = players.exclude(blockers__blocker=viewer.user_id)
    return players.values_list("pk", flat=True)
