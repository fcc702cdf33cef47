"""Standings in order. Equal scores share a rank and are listed by who finished first."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import datetime
from itertools import accumulate
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, TypeVar

from django.db.models import F, OuterRef, QuerySet, Subquery, Sum, Window
from django.utils.functional import cached_property

from game.service.compiled import compiled

from ..models import Standing, Tally
from .options import PAGE_SIZE

ORDER = ("-score", "finished_at", "player_id")

T = TypeVar("T")


class Ranked(NamedTuple):
    """A standing, after its rank."""

    rank: int
    player_id: int
    score: int
    games: int
    wins: int
    hints: int
    finished_at: datetime

    @property
    def order(self) -> tuple[int, datetime, int]:
        return -self.score, self.finished_at, self.player_id


COLUMNS = Ranked._fields[1:]


class WholeRanking:
    """A whole board. The tallies give ranks and find pages, so no query walks its players."""

    def __init__(self, board: str) -> None:
        self.board = board

    @cached_property
    def players(self) -> int:
        return sum(_total(self.board))

    def lines(self, offset: int, size: int) -> list[Ranked]:
        if not offset and size <= PAGE_SIZE:
            return _ranked(_top(self.board)[:size])
        standings, above = Standing.objects.filter(board=self.board), 0
        ordered = standings.order_by(*ORDER)
        if offset:
            tallies = Tally.objects.filter(board=self.board)
            running = tallies.annotate(through=Window(Sum("players"), order_by="-score"))
            reached = running.filter(through__gt=offset).order_by("-score")
            if not (start := reached.values_list("score", F("through") - F("players")).first()):
                return []
            ordered, above = ordered.filter(score__lte=start[0]), start[1]
        skipped = offset - above
        # Asking for players alone skips through a long tie within the index.
        listed = ordered.values("player")[skipped : skipped + size]
        return _ranked(standings.filter(player__in=listed).values_list(*COLUMNS), offset, above + 1)

    def lines_of(self, player_ids: Collection[int]) -> list[Ranked]:
        if len(player_ids) == 1:
            return self._line_of(*player_ids)
        if not (lines := _ranked(_standings(self.board, list(player_ids)))):
            return []
        tallies = sorted(players_by_score(self.board).items())
        through = [0, *accumulate(players for _, players in tallies)]

        def rank_of(score: int) -> int:
            return 1 + through[-1] - through[bisect(tallies, score, key=itemgetter(0))]

        return [line._replace(rank=rank_of(line.score)) for line in lines]

    def _line_of(self, player_id: int) -> list[Ranked]:
        """The database sums the tallies, of which a long period has thousands."""
        if not (found := _own(self.board, player_id)):
            return []
        self.players, above, *standing = found[0]
        return [Ranked(1 + (above or 0), *standing)]

    def offset_of(self, own: Ranked) -> int:
        """How many lines are listed before this one."""
        tied = Standing.objects.filter(
            board=self.board, score=own.score, finished_at__lte=own.finished_at
        )
        ahead = tied.exclude(finished_at=own.finished_at, player_id__gte=own.player_id)
        return own.rank - 1 + ahead.count()


class GroupRanking:
    """A board cut down to at most a few hundred players, who are ranked among themselves."""

    def __init__(self, board: str, player_ids: Collection[int]) -> None:
        self._lines = _ranked(_standings(board, list(player_ids)))
        self.players = len(self._lines)

    def lines(self, offset: int, size: int) -> list[Ranked]:
        return self._lines[offset : offset + size]

    def lines_of(self, player_ids: Collection[int]) -> list[Ranked]:
        return [line for line in self._lines if line.player_id in player_ids]

    def offset_of(self, own: Ranked) -> int:
        return self._lines.index(own)


def players_by_score(board: str, among: Collection[int] | None = None) -> dict[int, int]:
    if among is None:
        return dict(_tallies(board))
    return Counter(line.score for line in _ranked(_standings(board, list(among))))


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


def _ranked(rows: Iterable[Any], offset: int = 0, rank: int = 1) -> list[Ranked]:
    # Sorted here: asked for an order, the database may walk the whole board to find these few.
    ordered = sorted((Ranked(0, *row) for row in rows), key=attrgetter("order"))
    ranked = ranks(ordered, attrgetter("score"), offset, rank)
    return [Ranked(place, *line[1:]) for place, line in ranked]


@compiled
def _top(board: str) -> QuerySet[Standing, Any]:
    return Standing.objects.filter(board=board).order_by(*ORDER).values_list(*COLUMNS)[:PAGE_SIZE]


@compiled
def _standings(board: str, player_ids: list[int]) -> QuerySet[Standing, Any]:
    return Standing.objects.filter(board=board, player__in=player_ids).values_list(*COLUMNS)


@compiled
def _own(board: str, player_id: int) -> QuerySet[Standing, Any]:
    tallies = Tally.objects.filter(board=board)
    sums = Subquery(_sum(tallies)), Subquery(_sum(tallies.filter(score__gt=OuterRef("score"))))
    return Standing.objects.filter(board=board, player=player_id).values_list(*sums, *COLUMNS)


@compiled
def _total(board: str) -> QuerySet[Tally, int]:
    return _sum(Tally.objects.filter(board=board))


@compiled
def _tallies(board: str) -> QuerySet[Tally, tuple[int, int]]:
    return Tally.objects.filter(board=board).values_list("score", "players")


def _sum(tallies: QuerySet[Tally]) -> QuerySet[Tally, int]:
    return tallies.values("board").annotate(total=Sum("players")).values_list("total", flat=True)
