"""What the workers find out about ended games."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from .games import Game

# The reviews that a worker has yet to make, or to make again.
WANTED = Q(findings__isnull=True) | Q(renewing=True)


class Review(models.Model):
    """Made when a game ends or its review is asked for, so the wanted rows are the real queue."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    due_at = models.DateTimeField(
        default=timezone.now, help_text="When a worker may take it. Taking it moves this ahead."
    )
    findings = models.JSONField(null=True)
    advisor_version = models.CharField(max_length=32, default="")
    method = models.PositiveSmallIntegerField(
        db_default=1, help_text="The way of reviewing that made the findings."
    )
    renewing = models.BooleanField(
        db_default=False,
        help_text="The findings are outdated, and served until new ones are ready.",
    )

    unasked = models.BooleanField(
        db_default=False, help_text="Queued as its game ended. Nobody has asked to read it yet."
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(findings__isnull=True) | ~Q(advisor_version=""),
                name="findings_name_their_advisor",
            )
        ]
        indexes = [
            models.Index(
                fields=["renewing", "due_at"],
                condition=WANTED,
                name="review_wanted",
            )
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
