from typing import Any

from django.dispatch import receiver

from game.models import Game
from game.play.races import end_race_if_all_ended
from game.signals import game_ended


@receiver(game_ended)
def end_race_with_its_last_game(game: Game, **kwargs: Any) -> None:
    if game.mode == Game.Mode.RACE:
        end_race_if_all_ended(game.deal)
