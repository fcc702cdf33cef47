from typing import Any

from django.dispatch import receiver

from game.models import Game
from game.signals import result_changed

from . import steps


@receiver(result_changed)
def correct_ratings(games: list[Game], **kwargs: Any) -> None:
    for game in games:
        # An expiry that is stored late changes no score.
        closed = game.deal.rules.rated and game.deal.is_public
        if closed and (game.ranked or game.struck_at) and not game.is_overdue:
            steps.correct(game)
