from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import User
from game.models import Game
from game.play.races import end_race_if_all_ended
from game.signals import game_ended

from . import deleting


@receiver(game_ended)
def end_race_with_its_last_game(game: Game, **kwargs: Any) -> None:
    if game.rules.raced:
        end_race_if_all_ended(game.deal)


@receiver(pre_delete, sender=User)
def end_race_without_its_last_player(instance: User, **kwargs: Any) -> None:
    for game in Game.objects.filter(player=instance).with_rules(raced=True).playing():
        transaction.on_commit(partial(end_race_if_all_ended, game.deal))


@receiver(pre_delete, sender=User)
def keep_places(instance: User, **kwargs: Any) -> None:
    deleting.keep_places(instance.pk)
