from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from game.models import Game
from game.signals import game_cleared, result_changed

from .models import Examination, Shortlist


@receiver(result_changed)
def choose_the_top_again(games: list[Game], **kwargs: Any) -> None:
    """Taking a result off moves another into the top."""
    if deals := {game.deal_id for game in games if game.struck_at}:
        Shortlist.objects.filter(deal__in=deals).delete()


@receiver(game_cleared)
def start_the_evidence_again(game: Game, **kwargs: Any) -> None:
    """A held game has no examination yet. This one keeps it from being raised a second time."""
    if game.deal.rules.rated:
        Examination.objects.update_or_create({"cleared_at": timezone.now()}, game=game)
