"""Keeping standings and tallies equal to the games, inside the transactions that change those.

Locks are always taken in one order, which rules out deadlocks: games, their player, then tallies
by board and score. A board has no row that every finish writes: two finishes wait for each other
only where they leave or reach the same score.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Q

from game.engine import Status
from game.models import Game, GameQuerySet
from game.realtime.switchboard import announce

from ..locks import lock_player
from ..models import Standing, Tally
from . import keys
from .periods import summed_periods

# Keeps a statement within SQLite's limit on parameters.
TALLIES_A_STATEMENT = 300
BOARDS_TOLD_OF_A_DELETION = 10


class Result(NamedTuple):
    deal_id: int
    day: date | None
    score: int
    status: str
    hints: int
    ended_at: datetime


def counting_games() -> GameQuerySet:
    """The only games that any board or streak sees."""
    return Game.objects.filter(ranked=True, mode__in=[Game.Mode.DAILY, Game.Mode.PRACTICE]).ended()


def enter(game: Game) -> None:
    """Put an ended game on the boards that it counts for. Repeating this changes nothing."""
    _recount(game, counting_games())


def withdraw(game: Game) -> None:
    """Take a result off the boards. Call it in the transaction that unranks the game, after."""
    _recount(game, counting_games().exclude(pk=game.pk))


def restore(game: Game) -> None:
    """Put a result back. Call it in the transaction that ranks the game again, after."""
    enter(game)


@transaction.atomic
def forget(player_id: int) -> None:
    """Take a player off every board, before their games are deleted."""
    games = Game.objects.filter(player_id=player_id, ranked=True).select_for_update()
    deal_ids = list(games.order_by("-started_at").values_list("deal_id", flat=True))
    _replace(_locked(player_id, Q()), [])
    # Older boards catch up at their next `sync`.
    for deal_id in deal_ids[:BOARDS_TOLD_OF_A_DELETION]:
        announce(keys.group_of(deal_id), {})


@transaction.atomic(savepoint=False)
def _recount(game: Game, counting: GameQuerySet) -> None:
    """Work the player's lines out afresh on each board that this game could feed."""
    if game.player_id is None:
        return
    is_daily = game.mode == Game.Mode.DAILY
    periods = summed_periods(game.deal.daily.date) if is_daily else []
    boards = [keys.of_deal(game.deal_id), *(period.key for period in periods)]
    stored = _locked(game.player_id, Q(board__in=[*boards, *map(keys.unhinted, boards)]))

    own = counting.filter(Q(mode=game.mode) if is_daily else Q(deal=game.deal_id))
    columns = ("deal_id", "deal__daily__date", "score", "status", "hint_count", "ended_at")
    results = [Result._make(row) for row in own.filter(player=game.player_id).values_list(*columns)]
    feeding = [
        [result for result in results if result.deal_id == game.deal_id],
        *([each for each in results if each.day and each.day in period] for period in periods),
    ]
    fresh = [
        standing
        for board, its_results in zip(boards, feeding, strict=True)
        for standing in _standings(game.player_id, board, its_results)
    ]
    _replace(stored, fresh)
    announce(keys.group_of(game.deal_id), {})


def _locked(player_id: int, boards: Q) -> list[Standing]:
    # The account's row stands in for standings that do not exist yet: yesterday's and today's
    # daily can end at the same moment.
    lock_player(player_id)
    # Locking these too waits for a rebuild in progress.
    return list(Standing.objects.filter(boards, player=player_id).select_for_update())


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
            f" DO UPDATE SET players = {table}.players + excluded.players"
            " RETURNING board, score, players",
            [value for row in rows for value in row],
        )
        emptied = [(board, score) for board, score, players in cursor.fetchall() if not players]
    if emptied:
        Tally.objects.filter(pk__in=emptied).delete()
