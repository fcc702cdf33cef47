from typing import Any

from django.dispatch import receiver

from game.models import Game
from game.signals import result_changed

from . import steps


@receiver(result_changed)
def correct_ratings(games: list[Game], **kwargs: Any) -> None:
    for game in games:
        # An expiry that is stored late changes no score, unless it is held.
        closed = game.deal.rules.rated and game.deal.is_public
        if closed and (game.struck_at or (game.ranked and not game.is_overdue)):
            steps.correct(game)
