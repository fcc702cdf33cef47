"""Keeping a copied game off the boards from the moment that it ends."""

import logging

from django.db import transaction
from django.utils import timezone

from ..engine.likeness import COPIED_CARDS, Copy, copied, likeness
from ..models import Game
from ..signals import game_held

logger = logging.getLogger(__name__)


def hold_if_copied(game: Game) -> None:
    """Call it in the transaction that ends the game, before any board hears. It changes `game`.

    It only compares with the lines that came with the deal, so an end waits for nothing.
    """
    try:
        if copy := _copy_in(game):
            _hold(game, copy)
    except Exception:
        logger.exception("Could not check a game for copying, so it counts")


def _copy_in(game: Game) -> Copy | None:
    if not (game.ranked and game.deal.lines and game.position.placed >= COPIED_CARDS):
        return None
    deal, hinted = game.deal, game.hinted_cards
    return copied(likeness(deal.cards, game.position.moves, deal.lines, hinted))


def _hold(game: Game, copy: Copy) -> None:
    changes = {"ranked": False, "held": True, "struck_at": timezone.now()}
    # A savepoint: no game is held without its case, and a failure here cannot undo the last move.
    with transaction.atomic():
        Game.objects.filter(pk=game.pk).update(**changes)
        game_held.send(Game, game=game, copy=copy)
    vars(game).update(changes)
