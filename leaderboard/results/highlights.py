"""The best true thing to say about a win."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Max, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import modes
from game.engine import Status
from game.models import Game
from game.service.compiled import compiled
from game.service.viewer import Viewer
from game.wording import formats

from ..boards.entries import Page

# A share of fewer players says little.
LEAST_PLAYERS = 5
GOOD_SHARE = 50


@dataclass(frozen=True)
class Record:
    """The player's other wins."""

    earlier: int
    earlier_on_their_own: int
    best: int | None

    @classmethod
    def beside(cls, game: Game) -> "Record":
        rows = _record(game.owner, game.pk, game.ended_at)
        return cls(*rows[0]) if rows else cls(0, 0, None)


@compiled
def _record(owner: Viewer, game_id: str, ended_at: datetime | None) -> QuerySet[Game, Any]:
    wins = Game.objects.of(owner).filter(status=Status.WON).exclude(pk=game_id)
    earlier = Q(ended_at__lt=ended_at)
    own = Q(mode__in=modes.having(from_start=True), stock_seen=False)
    figures = {
        "earlier": Count("pk", filter=earlier),
        "on_their_own": Count("pk", filter=earlier & own),
        "best": Max("score"),
    }
    return wins.values("status").annotate(**figures).values_list(*figures)


def highlight(
    game: Game, record: Record, streak: int, friends: Page | None, players: int, beaten: int | None
) -> str:
    """The rarest comes first. `beaten` is a percentage of the others among these `players`."""
    on_their_own = game.rules.from_start and not game.stock_seen
    place = friends.me.rank if friends and friends.me and friends.players > 1 else None
    if game.held:
        return _("You won!")
    if game.is_second_try:
        return _("You won this time!")
    if not record.earlier:
        return _("Your first win!")
    if on_their_own and not record.earlier_on_their_own:
        # Translators: without the coach.
        return _("Your first win on your own!")
    if on_their_own and game.score > (record.best or 0):
        return _("A personal best!")
    if _is_milestone(streak):
        return _days_in_a_row(streak)
    if friends and place == 1:
        is_shared = sum(entry.rank == 1 for entry in friends.entries) > 1
        return _("Joint first among friends!") if is_shared else _("First among friends!")
    if game.ranked and players >= LEAST_PLAYERS and beaten and beaten >= GOOD_SHARE:
        if beaten == 100:
            return _("You beat every other player!")
        return _("You beat {percentage} of players!").format(percentage=formats.percentage(beaten))
    if streak > 1:
        return _days_in_a_row(streak)
    if friends and place and 2 * place <= friends.players:
        # Translators: the gap is a place on a leaderboard, such as "2nd".
        return _("{place} among friends!").format(place=formats.ordinal(place))
    return _("You won!")


def _days_in_a_row(streak: int) -> str:
    days = ngettext("{count} day in a row!", "{count} days in a row!", streak)
    return days.format(count=formats.number(streak))


def _is_milestone(streak: int) -> bool:
    return streak in (3, 7, 14, 30, 365) or (streak > 0 and streak % 50 == 0)
