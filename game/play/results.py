"""A game becoming a result, and a moderator's changes to results."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from ..models import Game, GameQuerySet
from ..signals import game_ended, result_changed, result_judged
from .holding import hold_if_copied


def report_ends(games: Sequence[Game]) -> None:
    """Call it in the transaction that stored them."""
    # By deal, so that two writers lock their races in the same order.
    for game in sorted(games, key=lambda game: game.deal_id):
        hold_if_copied(game)
        game_ended.send(Game, game=game)
    result_changed.send(Game, games=games)


def take_off(game: Game) -> bool:
    """Take a result off every board and streak. False if it was neither ranked nor held."""
    standing = Game.objects.filter(Q(ranked=True) | Q(held=True)).ended()
    return _change(game, standing, ranked=False, struck_at=timezone.now())


def put_back(game: Game) -> bool:
    """Undo `take_off` or a hold, and only that: a game that never counted stays unranked."""
    return _change(game, Game.objects.exclude(struck_at=None), ranked=True, struck_at=None)


def release(game: Game) -> bool:
    """Undo a hold, unless another moderator has just taken the result off."""
    return _change(game, Game.objects.filter(held=True), ranked=True, struck_at=None)


@transaction.atomic
def _change(game: Game, if_among: GameQuerySet, **changes: Any) -> bool:
    if changed := if_among.filter(pk=game.pk).update(held=False, **changes):
        judged = Game.objects.get(pk=game.pk)
        result_changed.send(Game, games=[judged])
        result_judged.send(Game, game=judged)
    return bool(changed)
