"""A league's table, live, for as long as the viewer is a member."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from game.realtime.broadcasts import announce
from game.service.compiled import compiled
from game.service.refusals import NotFound
from game.service.viewer import Viewer

from ..boards.consumers import BoardSocket
from ..boards.periods import Period, Span
from ..boards.reading import DealBoard
from ..boards.sources import Snapshot, Source
from . import membership
from .models import League
from .tables import SPANS, Tables


def find_source(viewer: Viewer, league_id: str, span: str, day: str) -> Source:
    league = membership.find_league(league_id, viewer.user_id or 0)
    if span not in SPANS:
        raise NotFound(
            # Translators: a table of standings.
            _("A league has a table for each day, week and month.")
        )
    period = Period.find(day, Span(span), league.first_day)

    def read(viewers: Collection[Viewer]) -> Snapshot:
        if (board := Tables(league).board(period)) is None:
            raise NotFound(_("There is no daily for this day."))
        replays = board.deal if isinstance(board, DealBoard) else False
        return Snapshot(board, membership.members_among(league.pk, viewers), replays=replays)

    return Source(f"{league.group}:{period.key}", [league.group], read)


class TableSocket(BoardSocket):
    find = staticmethod(find_source)


def announce_to_leagues_of(player_ids: Collection[int]) -> None:
    """Listening to the daily instead would redraw every league for every stranger's result."""
    for league in _leagues_of(list(player_ids)):
        announce(league.group, {})


@compiled
def _leagues_of(player_ids: list[int]) -> QuerySet[League]:
    theirs = League.objects.filter(memberships__player__in=player_ids, memberships__left_at=None)
    return theirs.only("pk").distinct()
