"""The lines of a deal's board, read without building models or going through games' logs."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Any

from django.core.cache import caches
from django.db.models import Q, QuerySet

from game.models import Game, GameQuerySet
from game.service.compiled import compiled

from ..ratings.public import settled
from .entries import ABOUT_PLAYER, Entry, Played, Player

_COLUMNS = (
    *("pk", "status", "home", "score", "hint_count"),
    *(
        "player__house_key",
        "player__bot_account",
        "player__rating__rating",
        "player__rating__deals",
    ),
    *(f"player__{field}" for field in ABOUT_PLAYER),
)


def by_players(deal_id: int, rank_of: Mapping[int, int]) -> list[Entry]:
    return _entries(_counting(deal_id, list(rank_of)), rank_of)


def by_house(deal_id: int) -> list[Entry]:
    return _entries(_house(deal_id), {})


def _entries(rows: list[Any], rank_of: Mapping[int, int]) -> list[Entry]:
    seconds, entries = _seconds([row[0] for row in rows]), []
    for pk, status, home, score, hints, house_key, is_bot, rating, deals, *about in rows:
        player, shown = Player(*about), settled(house_key, is_bot, rating, deals)
        game = Played(pk, status, home, seconds.get(pk, 0), shown)
        entries.append(Entry(rank_of.get(player.pk), player, score, hints, game=game))
    return entries


def _seconds(game_ids: Collection[str]) -> dict[str, int]:
    """A duration takes the whole log to work out, and never changes once the game has ended."""
    cache = caches["durations"]
    known: dict[str, int] = cache.get_many(game_ids)
    if missing := [pk for pk in game_ids if pk not in known]:
        fresh = {game.pk: game.duration // timedelta(seconds=1) for game in _timed(missing)}
        cache.set_many(fresh)
        known |= fresh
    return known


@compiled
def _counting(deal_id: int, player_ids: list[int]) -> QuerySet[Game, Any]:
    games = Game.objects.filter(deal=deal_id, player__in=player_ids)
    return games.filter(Q(ranked=True) | Q(bot_ranked=True)).values_list(*_COLUMNS)


@compiled
def _house(deal_id: int) -> QuerySet[Game, Any]:
    games = Game.objects.filter(deal=deal_id, player__isnull=False).with_rules(bot=True)
    return games.order_by("-score", "-player_id").values_list(*_COLUMNS)


@compiled
def _timed(game_ids: list[str]) -> GameQuerySet:
    return Game.objects.filter(pk__in=game_ids).only("mode", "log", "started_at", "ended_at")
