"""A league's table, live, for as long as the viewer is a member."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

from game.deals import calendar
from game.realtime.switchboard import announce
from game.service.refusals import NotFound
from game.service.viewer import Viewer

from ..boards.consumers import BoardSocket
from ..boards.periods import Period, Span
from ..boards.reading import DealBoard
from ..boards.sources import Reading, Source
from . import membership
from .models import League
from .tables import SPANS, Tables


@dataclass(frozen=True)
class TableSource:
    league: League
    period: Period

    @classmethod
    def find(cls, viewer: Viewer, league_id: str, span: str, day: str) -> Self:
        league = League.objects.filter(pk=league_id).first()
        if league is None or not membership.members_among(league.pk, [viewer]):
            raise NotFound(membership.NOT_IN_IT)
        if span not in SPANS:
            raise NotFound("A league has a table for each day, week and month.")
        return cls(league, Period.find(calendar.parse_day(day), Span(span), league.first_day))

    @property
    def key(self) -> str:
        return f"{self.league.group}:{self.period.key}"

    @property
    def groups(self) -> list[str]:
        return [self.league.group]

    def read(self, viewers: Collection[Viewer]) -> Reading:
        if (board := Tables(self.league).board(self.period)) is None:
            raise NotFound("There is no daily for this day.")
        replays = board.deal if isinstance(board, DealBoard) else False
        return Reading(board, membership.members_among(self.league.pk, viewers), replays=replays)


class TableSocket(BoardSocket):
    def find(self, **route: Any) -> Source:
        return TableSource.find(self.viewer, **route)


def tell_leagues_of(player_ids: Collection[int]) -> None:
    """Listening to the daily instead would redraw every league for every stranger's result."""
    theirs = League.objects.filter(memberships__player__in=player_ids, memberships__left_at=None)
    for league in theirs.only("pk").distinct():
        announce(league.group, {})
