from typing import Any

from django.dispatch import receiver

from game.models import Deal, Game
from game.signals import result_changed

from . import steps


@receiver(result_changed)
def follow_results(games: list[Game], **kwargs: Any) -> None:
    for game in games:
        # An expiry that is stored late changes no score.
        closed = game.deal.kind in Deal.RATED_KINDS and game.deal.is_public
        if closed and (game.ranked or game.struck_at) and not game.is_overdue:
            steps.follow(game)
