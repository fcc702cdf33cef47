from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from ..models import Game

# A case's foreign keys, the most particular first.
SUBJECTS = ("game", "league", "tournament", "player")


class Reason(models.TextChoices):
    NAME = "name"
    CHEATING = "cheating"
    HARASSMENT = "harassment"


class CaseQuerySet(models.QuerySet["Case"]):
    def waiting(self) -> Self:
        return self.filter(closed_at=None)

    def dismissed(self) -> Self:
        return self.filter(closed_at__isnull=False, upheld=False)


class Case(models.Model):
    """One thing for a moderator to settle. It is deleted with whatever it is about."""

    key = models.CharField(max_length=64, db_index=True, help_text="The reason and the subject.")
    reason = models.CharField(max_length=16, choices=Reason)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="cases")
    league = models.ForeignKey("leagues.League", models.CASCADE, null=True, related_name="+")
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.CASCADE, null=True, related_name="+"
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="The subject, or the game's player.",
    )
    name = models.TextField(default="", help_text="The name that was objected to, or accepted.")
    flagged = models.BooleanField(default=False, help_text="One of the site's checks raised it.")
    copied_line = models.CharField(max_length=16, default="", help_text="Of a held game.")
    copied_cards = models.PositiveSmallIntegerField(default=0)
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    upheld = models.BooleanField(default=False, help_text="It was acted on, not dismissed.")

    objects = CaseQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=Q(closed_at=None), name="one_waiting_case"
            )
        ]

    def __str__(self) -> str:
        return f"Case {self.pk}"

    @property
    def about(self) -> str:
        """One of `SUBJECTS`."""
        return next(field for field in SUBJECTS if getattr(self, f"{field}_id"))

    @property
    def subject(self) -> models.Model:
        subject: models.Model = getattr(self, self.about)
        return subject


class Report(models.Model):
    """No page shows its sender, not even a moderator's: the case may be about that moderator."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="reports", db_index=False)
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "sender"], name="report_once")]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class NameScan(models.Model):
    """How far the check of one table's stored names has come."""

    table = models.CharField(primary_key=True, max_length=16)
    word_list = models.CharField(max_length=64, help_text="A digest of the list that it uses.")
    reached = models.CharField(max_length=32, default="", help_text="The last id that it checked.")
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Check of {self.table} names"
