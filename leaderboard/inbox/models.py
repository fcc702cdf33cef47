from django.db import models
from django.utils import timezone

from game.models import Game


class Answer(models.Model):
    """A first attempt by someone who had opened a challenge. It is news once it has ended."""

    challenge = models.ForeignKey(Game, models.CASCADE, related_name="answers")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    noted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "game"], name="answer_once")]

    def __str__(self) -> str:
        return f"Game {self.game_id} answers game {self.challenge_id}"
