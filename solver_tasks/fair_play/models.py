"""There is no `export` module here on purpose: a cheat could tune against the measures."""

from typing import Self

from django.db import models
from django.utils import timezone

from game.models import Deal, Game


class Shortlist(models.Model):
    """The top games of this closed deal have each been given an `Examination`."""

    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True, related_name="shortlist")

    def __str__(self) -> str:
        return f"Shortlist of {self.deal}"


class ExaminationQuerySet(models.QuerySet["Examination"]):
    def flagged(self) -> Self:
        return self.exclude(evidence="")

    def waiting(self) -> Self:
        """For a moderator."""
        return self.flagged().filter(cleared_at=None, game__ranked=True)


class Examination(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, related_name="examination")
    due_at = models.DateTimeField(
        null=True, default=timezone.now, db_index=True, help_text="Unset once it is measured."
    )
    measures = models.JSONField(default=dict)
    evidence = models.TextField(default="", help_text="A sentence a line; empty if there is none.")
    cleared_at = models.DateTimeField(null=True, help_text="When a moderator found nothing wrong.")

    objects = ExaminationQuerySet.as_manager()

    class Meta:
        verbose_name = "suspect game"

    def __str__(self) -> str:
        return f"Game {self.game_id}"
