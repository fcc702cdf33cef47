from typing import Any

from django.dispatch import receiver

from game.models import Game
from game.signals import result_changed

from .models import Shortlist


@receiver(result_changed)
def choose_the_top_again(games: list[Game], **kwargs: Any) -> None:
    """Taking a result off moves another into the top."""
    if deals := {game.deal_id for game in games if game.struck_at}:
        Shortlist.objects.filter(deal__in=deals).delete()
