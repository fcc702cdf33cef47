from django.db import models
from django.db.models import Q
from django.utils import timezone

from ..models.games import Owned, OwnedQuerySet


class FinishedLesson(Owned):
    lesson = models.CharField(max_length=24, help_text="The name in its address.")
    finished_at = models.DateTimeField(default=timezone.now)

    objects = OwnedQuerySet["FinishedLesson"].as_manager()

    class Meta:
        constraints = [
            *Owned.Meta.constraints,
            models.UniqueConstraint(fields=["player", "lesson"], name="player_finishes_once"),
            models.UniqueConstraint(
                fields=["guest", "lesson"], condition=~Q(guest=""), name="guest_finishes_once"
            ),
        ]

    def __str__(self) -> str:
        return f"Finished lesson {self.lesson}"
