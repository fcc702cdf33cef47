"""A league's tables: the public boards, cut down to those who were members when a period ended."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils import timezone

from accounts.models import User
from game import visibility
from game.deals import calendar, catalog
from game.engine import Status
from game.service.viewer import Viewer

from ..boards import keys
from ..boards.periods import DAY, Period, Span
from ..boards.reading import Board, DealBoard, PeriodBoard
from ..boards.spreadsheets import Cell
from ..models import Standing
from .models import League

SPANS = (Span.DAY, Span.WEEK, Span.MONTH)
WINNERS_SHOWN = 6


@dataclass(frozen=True)
class Win:
    period: Period
    score: int
    players: list[User]


class Tables:
    def __init__(self, league: League) -> None:
        self._league = league
        stays = league.memberships.filter(player__is_active=True)
        self._stays = list(stays.values_list("player", "joined_at", "left_at"))

    def board(self, period: Period) -> Board | None:
        """None for a day that has no daily."""
        if period.span is not Span.DAY:
            return PeriodBoard(period, self._members(period))
        deal = catalog.dailies().filter(daily__date=period.first).first()
        return DealBoard(deal, self._members(period)) if deal else None

    def rows(self, viewer: Viewer, period: Period) -> list[list[Cell]]:
        """The whole table under its headings, for a spreadsheet."""
        board = self.board(period)
        rows: list[list[Cell]] = [["Rank", "Player", "Score", "Played", "Won", "Hints"]]
        for each in board.all_entries(viewer, len(self._stays) or 1) if board else []:
            wins = int(each.game.status == Status.WON) if each.game else each.wins
            rows.append([each.rank, each.player.username, each.score, each.games, wins, each.hints])
        return rows

    def winners(self, viewer: Viewer, shown: Period) -> list[Win]:
        """Of the closed periods up to this one, newest first. Equal scores share the win."""
        periods = self._closed_periods(shown)
        lines = defaultdict(list)
        standings = Standing.objects.filter(
            board__in=periods, player__in={player for player, _, _ in self._stays}, score__gt=0
        )
        for board, player, score in standings.values_list("board", "player", "score"):
            lines[board].append((player, score))

        tops = []
        for board, period in periods.items():
            members = self._members(period)
            if scores := {player: score for player, score in lines[board] if player in members}:
                best = max(scores.values())
                tops.append(
                    (period, best, [each for each in sorted(scores) if scores[each] == best])
                )
        found = User.objects.filter(pk__in={each for _, _, ids in tops for each in ids})
        players = {each.pk: each for each in visibility.all_as_seen(viewer, found)}
        return [
            Win(period, best, [players[each] for each in ids if each in players])
            for period, best, ids in tops
        ]

    def _closed_periods(self, shown: Period) -> dict[str, Period]:
        """By their boards' keys."""
        periods: list[Period] = []
        period: Period | None = shown
        while period and len(periods) < WINNERS_SHOWN:
            if calendar.closing_of(period.last) <= timezone.now():
                periods.append(period)
            period = period.earlier(self._league.first_day)
        if shown.span is not Span.DAY:
            return {each.key: each for each in periods}
        deals = catalog.dailies().filter(daily__date__in=[each.first for each in periods])
        return {
            keys.of_deal(deal_id): Period.around(day, Span.DAY)
            for deal_id, day in deals.order_by("-daily__date").values_list("pk", "daily__date")
        }

    def _members(self, period: Period) -> set[int]:
        end = calendar.opening_of(period.last + DAY)
        return {
            player
            for player, joined_at, left_at in self._stays
            if joined_at < end and (left_at is None or left_at >= end)
        }
