"""Keeping standings and tallies equal to the games, inside the transactions that change those.

Locks are always taken in one order, which rules out deadlocks: games, their players, then tallies
by board and score. A board has no row that every finish writes: two finishes wait for each other
only where they leave or reach the same score.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from datetime import date, datetime
from functools import cache
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Q, QuerySet

from accounts.changes import locking
from accounts.models import User
from game import modes
from game.engine import Status
from game.models import Deal, Game, GameQuerySet
from game.realtime.broadcasts import announce
from game.service.compiled import compiled

from ..models import Standing, Tally
from . import keys
from .periods import summed_periods

# Keeps a statement within SQLite's limit on parameters.
TALLIES_A_STATEMENT = 300
BOARDS_TOLD_OF_A_DELETION = 10


Line = tuple[int, str]  # a player on a board


class Result(NamedTuple):
    deal_id: int
    day: date | None
    score: int
    status: str
    hints: int
    ended_at: datetime


def counting_games() -> GameQuerySet:
    """The only games that any people's board or streak sees."""
    return Game.objects.filter(ranked=True).settled()


def bots_games() -> GameQuerySet:
    return Game.objects.filter(bot_ranked=True).settled()


@transaction.atomic(savepoint=False)
def enter(game: Game, *others: Game) -> None:
    """Work these games' players' lines out afresh, on each board that the games could feed."""
    games = {each: each.player_id for each in (game, *others) if each.player_id}
    totals = _tournament_boards(games)
    lines = {
        (player, board)
        for each, player in games.items()
        for board in _boards(
            each.deal_id,
            each.deal.daily.date if each.rules.summed else None,
            totals,
            each.bot_ranked,
        )
    }
    if not lines:
        return
    players, boards = map(set, zip(*lines, strict=True))
    _lock_players(players)
    stored = _locked_standings(players, [*boards, *map(keys.unhinted, boards)])
    feeding = _results_by_line(games, players, totals)
    _replace(
        [s for s in stored if (s.player_id, s.board.removesuffix(keys.UNHINTED_SUFFIX)) in lines],
        [standing for line in lines for standing in _standings(*line, feeding[line])],
    )
    for deal_id in {each.deal_id for each in games}:
        announce(keys.group_of(deal_id), {"players": list(players)})


@transaction.atomic
def forget(player_id: int) -> None:
    """Take a player off every board, before their games are deleted."""
    games = Game.objects.filter(player_id=player_id).select_for_update().order_by("-started_at")
    deal_ids = [
        pk for pk, *listed in games.values_list("deal", "ranked", "bot_ranked") if any(listed)
    ]
    _lock_players({player_id})
    _replace(list(Standing.objects.filter(player=player_id).select_for_update()), [])
    # Older boards catch up at their next `sync`.
    for deal_id in deal_ids[:BOARDS_TOLD_OF_A_DELETION]:
        announce(keys.group_of(deal_id), {})


@transaction.atomic
def drop(board: str) -> None:
    """Forget a board that nothing feeds any more."""
    boards = [board, keys.unhinted(board)]
    _replace(list(Standing.objects.filter(board__in=boards).select_for_update()), [])


def _tournament_boards(games: Collection[Game]) -> dict[int, str]:
    """By deal, for all the deals of these games' tournaments."""
    played = {game.deal_id for game in games if game.rules.totalled}
    if not played:
        return {}
    deals = Deal.objects.filter(round__tournament__rounds__deal__in=played)
    return {pk: keys.of_tournament(of) for pk, of in deals.values_list("pk", "round__tournament")}


def _boards(
    deal_id: int, day: date | None, totals: Mapping[int, str], bot_ranked: bool
) -> list[str]:
    boards = [keys.of_deal(deal_id), *(_period_boards(day) if day else ())]
    if bot_ranked:
        return list(map(keys.of_bots, boards))
    return [*boards, totals[deal_id]] if deal_id in totals else boards


@cache
def _period_boards(day: date) -> tuple[str, ...]:
    return tuple(period.key for period in summed_periods(day))


def _results_by_line(
    games: Collection[Game], players: set[int], totals: Mapping[int, str]
) -> dict[Line, list[Result]]:
    with_dailies = any(game.rules.summed for game in games)
    deal_ids = {*totals, *(game.deal_id for game in games)}
    feeding = defaultdict(list)
    for player, mode, bot_ranked, *row in _results(players, deal_ids, with_dailies):
        result = Result._make(row)
        day = result.day if with_dailies and modes.MODES[mode].summed else None
        for board in _boards(result.deal_id, day, totals, bot_ranked):
            feeding[player, board].append(result)
    return feeding


@compiled
def _results(players: set[int], deal_ids: set[int], with_dailies: bool) -> QuerySet[Game, Any]:
    wanted = Q(deal__in=deal_ids) | Q(mode__in=modes.having(summed=True) if with_dailies else [])
    columns = ("deal_id", "deal__daily__date", "score", "status", "hint_count", "ended_at")
    games = (counting_games() | bots_games()).filter(wanted, player__in=players)
    return games.values_list("player", "mode", "bot_ranked", *columns)


@compiled
def _lock_players(players: set[int]) -> QuerySet[User, Any]:
    # The account's row stands in for standings that do not exist yet: yesterday's and today's
    # daily can end at the same moment.
    return locking(players)


@compiled
def _locked_standings(players: set[int], boards: list[str]) -> QuerySet[Standing]:
    # Locking these too waits for a rebuild in progress.
    return Standing.objects.filter(board__in=boards, player__in=players).select_for_update()


def _standings(player_id: int, board: str, results: list[Result]) -> Iterator[Standing]:
    unhinted = [result for result in results if not result.hints]
    for key, summed in ((board, results), (keys.unhinted(board), unhinted)):
        if summed:
            yield Standing(
                board=key,
                player_id=player_id,
                score=sum(result.score for result in summed),
                games=len(summed),
                wins=sum(result.status == Status.WON for result in summed),
                hints=sum(result.hints for result in summed),
                finished_at=max(result.ended_at for result in summed),
            )


def _replace(stored: list[Standing], fresh: list[Standing]) -> None:
    if stored:
        Standing.objects.filter(pk__in=[each.pk for each in stored]).delete()
    Standing.objects.bulk_create(fresh)
    changes = Counter((each.board, each.score) for each in fresh)
    changes.subtract((each.board, each.score) for each in stored)
    rows = sorted((board, score, change) for (board, score), change in changes.items() if change)
    for start in range(0, len(rows), TALLIES_A_STATEMENT):
        _add_to_tallies(rows[start : start + TALLIES_A_STATEMENT])


def _add_to_tallies(rows: list[tuple[str, int, int]]) -> None:
    # The ORM's upsert can overwrite a value but not add to it.
    table = Tally._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} (board, score, players)"
            f" VALUES {', '.join(['(%s, %s, %s)'] * len(rows))} ON CONFLICT (board, score)"
            f" DO UPDATE SET players = {table}.players + excluded.players",
            [value for row in rows for value in row],
        )
    # Not by RETURNING, which SQLite has only from 3.35.
    if lowered := [(board, score) for board, score, change in rows if change < 0]:
        Tally.objects.filter(pk__in=lowered, players=0).delete()
