from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User

from ..engine.likeness import Copy
from ..models import Game
from ..signals import game_held, result_judged
from . import cases
from .models import Reason


@receiver(game_held)
def queue_held_game(game: Game, copy: Copy, **kwargs: Any) -> None:
    findings = {"copied_line": copy.line, "copied_cards": copy.cards}
    cases.open_case(Reason.CHEATING, game, flagged=True, **findings)


@receiver(result_judged)
def close_case_of_result(game: Game, **kwargs: Any) -> None:
    if game.struck_at:
        cases.uphold(Reason.CHEATING, game)
    elif case := cases.about(Reason.CHEATING, game).waiting().first():
        cases.dismiss(case)


@receiver(post_save, sender=User)
def close_cases_of_banned_player(instance: User, created: bool, **kwargs: Any) -> None:
    """Their name and results stay on the boards, so cases about those stay too."""
    if not instance.is_active and not created:
        cases.uphold(Reason.CHEATING, instance)
        cases.uphold(Reason.HARASSMENT, instance)
