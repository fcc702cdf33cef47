"""What the workers find out about ended games."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from .games import Game


class Review(models.Model):
    """Made when a review is first asked for, so the rows without findings are the real queue."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    due_at = models.DateTimeField(
        default=timezone.now, help_text="When a worker may take it. Taking it moves this ahead."
    )
    findings = models.JSONField(null=True)
    advisor_version = models.CharField(max_length=32, default="")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(findings__isnull=True) | ~Q(advisor_version=""),
                name="findings_name_their_advisor",
            )
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(findings__isnull=True), name="review_due")
        ]

    def __str__(self) -> str:
        return f"Review of game {self.pk}"


class Loss(models.Model):
    """Where a ranked game was lost."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="loss")
    card = models.PositiveSmallIntegerField(
        help_text="The stock card, from 1, that locked the piles or at which the game stopped."
    )

    def __str__(self) -> str:
        return f"Loss of game {self.pk}"
