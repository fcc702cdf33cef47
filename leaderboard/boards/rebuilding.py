"""Every standing and tally, counted anew from the games inside the database."""

from collections.abc import Iterator
from typing import Any

from django.db import connection, transaction
from django.db.models import CharField, Count, Expression, Max, Model, Q, QuerySet, Sum, Value
from django.db.models.functions import Cast, Concat

from game.deals import catalog
from game.engine import Status
from game.models import Game, GameQuerySet

from ..models import Standing, Tally
from . import keys
from .ledger import bots_games, counting_games
from .periods import summed_periods


@transaction.atomic
def rebuild() -> None:
    """Readers see the old boards until this commits. Ranked games wait for it to end."""
    tables = [Standing._meta.db_table, Tally._meta.db_table]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")
    for board, games in _sources():
        _insert_standings(board, games)
        _insert_standings(Concat(board, Value(keys.UNHINTED_SUFFIX)), games.filter(hint_count=0))
    counted = Standing.objects.values_list("board", "score").annotate(Count("pk"))
    _insert(Tally, "board, score, players", counted)


def _sources() -> Iterator[tuple[Expression, QuerySet[Game]]]:
    """Each board's key, with the games that feed it."""
    yield from _deals_and_periods("", counting_games())
    if bots_games().exists():
        yield from _deals_and_periods(keys.BOTS_PREFIX, bots_games())
    yield (
        Concat(Value(keys.TOURNAMENT_PREFIX), "deal__round__tournament", output_field=CharField()),
        counting_games().filter(deal__round__isnull=False),
    )


def _deals_and_periods(
    prefix: str, games: GameQuerySet
) -> Iterator[tuple[Expression, QuerySet[Game]]]:
    yield Concat(Value(prefix + keys.DEAL_PREFIX), Cast("deal_id", CharField())), games
    dailies = games.with_rules(summed=True)
    days = catalog.dailies().values_list("daily__date", flat=True)
    for period in {period for day in days for period in summed_periods(day)}:
        yield (
            Value(prefix + period.key),
            dailies.filter(deal__daily__date__range=(period.first, period.last)),
        )


def _insert_standings(board: Expression, games: QuerySet[Game]) -> None:
    lines = (
        games.annotate(board=Cast(board, CharField()))
        .values_list("player", "board")
        .annotate(
            total=Sum("score"),
            games=Count("pk"),
            wins=Count("pk", filter=Q(status=Status.WON)),
            hinted=Sum("hint_count"),
            finished_at=Max("ended_at"),
        )
    )
    _insert(Standing, "player_id, board, score, games, wins, hints, finished_at", lines)


def _insert(model: type[Model], columns: str, rows: QuerySet[Any, Any]) -> None:
    select, parameters = rows.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {model._meta.db_table} ({columns}) {select}", parameters)
