"""Standings in order. Equal scores share a rank and are listed by who finished first."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, TypeVar

from django.db.models import F, Q, Sum, Window

from ..models import Standing, Tally

ORDER = ("-score", "finished_at", "player_id")

T = TypeVar("T")


class Ranked(NamedTuple):
    rank: int
    standing: Standing


class WholeRanking:
    """A whole board. The tallies give ranks and find pages, so no query walks its players."""

    def __init__(self, board: str) -> None:
        self._standings = Standing.objects.filter(board=board)
        self._tallies = Tally.objects.filter(board=board)

    @cached_property
    def players(self) -> int:
        return int(self._tallies.aggregate(total=Sum("players", default=0))["total"])

    def lines(self, offset: int, size: int) -> list[Ranked]:
        standings, above = self._standings.order_by(*ORDER), 0
        if offset:
            running = self._tallies.annotate(through=Window(Sum("players"), order_by="-score"))
            reached = running.filter(through__gt=offset).order_by("-score")
            if not (start := reached.values_list("score", F("through") - F("players")).first()):
                return []
            standings, above = standings.filter(score__lte=start[0]), start[1]
        skipped = offset - above
        # Asking for players alone skips through a long tie within the index.
        listed = standings.values("player")[skipped : skipped + size]
        return _ranked(self._standings.filter(player__in=listed), offset, above + 1)

    def lines_of(self, player_ids: Collection[int]) -> list[Ranked]:
        standings = list(self._standings.filter(player__in=player_ids))
        if not standings:
            return []
        above = self._tallies.aggregate(
            **{
                f"above_{score}": Sum("players", filter=Q(score__gt=score), default=0)
                for score in {standing.score for standing in standings}
            }
        )
        return [Ranked(1 + above[f"above_{each.score}"], each) for each in standings]

    def offset_of(self, line: Ranked) -> int:
        """How many lines are listed before this one."""
        own = line.standing
        tied = self._standings.filter(score=own.score, finished_at__lte=own.finished_at)
        ahead = tied.exclude(finished_at=own.finished_at, player_id__gte=own.player_id)
        return line.rank - 1 + ahead.count()


class GroupRanking:
    """A board cut down to at most a few hundred players, who are ranked among themselves."""

    def __init__(self, board: str, player_ids: Collection[int]) -> None:
        standings = Standing.objects.filter(board=board, player__in=player_ids)
        self._lines = _ranked(standings)
        self.players = len(self._lines)

    def lines(self, offset: int, size: int) -> list[Ranked]:
        return self._lines[offset : offset + size]

    def lines_of(self, player_ids: Collection[int]) -> list[Ranked]:
        return [line for line in self._lines if line.standing.player_id in player_ids]

    def offset_of(self, line: Ranked) -> int:
        return self._lines.index(line)


def ranks(
    ordered: Iterable[T], merit: Callable[[T], object], offset: int = 0, rank: int = 1
) -> Iterator[tuple[int, T]]:
    """Equal merits share a rank. A list that begins at an `offset` gives its first `rank`.

    >>> [rank for rank, _ in ranks([9, 7, 7, 2], int)]
    [1, 2, 2, 4]
    """
    previous = None
    for place, each in enumerate(ordered, start=offset + 1):
        if previous is not None and merit(each) != previous:
            rank = place
        previous = merit(each)
        yield rank, each


def _ranked(standings: Iterable[Standing], offset: int = 0, rank: int = 1) -> list[Ranked]:
    # Sorted here: asked for an order, the database may walk the whole board to find these few.
    ordered = sorted(standings, key=lambda each: (-each.score, each.finished_at, each.player_id))
    return list(map(Ranked._make, ranks(ordered, lambda each: each.score, offset, rank)))
