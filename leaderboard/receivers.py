"""Keep the boards in step with games and accounts."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import User
from game.models import Game
from game.signals import game_ended

from .boards import ledger


@receiver(game_ended)
def enter_result(game: Game, **kwargs: Any) -> None:
    if game.ranked:
        ledger.enter(game)


@receiver(pre_delete, sender=User)
def clear_results(instance: User, **kwargs: Any) -> None:
    ledger.forget(instance.pk)
