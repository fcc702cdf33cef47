"""A game becoming a result, and a moderator's changes to results."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from ..models import Game, GameQuerySet
from ..signals import game_ended, result_changed


def report_ends(games: Sequence[Game]) -> None:
    """Call it in the transaction that stored them."""
    # By deal, so that two writers lock their races in the same order.
    for game in sorted(games, key=lambda game: game.deal_id):
        game_ended.send(Game, game=game)
    result_changed.send(Game, games=games)


def take_off(game: Game) -> bool:
    """Take a result off every board and streak. False if it was not ranked."""
    ranked = Game.objects.filter(ranked=True).ended()
    return _change(game, ranked, ranked=False, struck_at=timezone.now())


def put_back(game: Game) -> bool:
    """Undo `take_off`, and only that: a game that never counted stays unranked."""
    return _change(game, Game.objects.exclude(struck_at=None), ranked=True, struck_at=None)


@transaction.atomic
def _change(game: Game, if_among: GameQuerySet, **changes: Any) -> bool:
    if changed := if_among.filter(pk=game.pk).update(**changes):
        result_changed.send(Game, games=[Game.objects.get(pk=game.pk)])
    return bool(changed)
