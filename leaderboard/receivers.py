"""Keep the boards in step with games and accounts."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import User
from game.models import Game
from game.signals import result_changed

from .boards import ledger


@receiver(result_changed)
def enter_results(games: list[Game], **kwargs: Any) -> None:
    if counted := [game for game in games if game.ranked or game.bot_ranked or game.struck_at]:
        ledger.enter(*counted)


@receiver(pre_delete, sender=User)
def clear_results(instance: User, **kwargs: Any) -> None:
    ledger.forget(instance.pk)
