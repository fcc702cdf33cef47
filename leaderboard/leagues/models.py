import secrets
from datetime import UTC, date

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

MAX_NAME_LENGTH = 40


def new_league_id() -> str:
    return secrets.token_hex(8)


def new_invitation() -> str:
    # Letters and digits only, since chat programs cut punctuation off the end of a link.
    return secrets.token_hex(12)


class League(models.Model):
    id = models.SlugField(primary_key=True, max_length=16, default=new_league_id)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # Deleting the owner hands the league on first: see `owning.leave_all`.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.DO_NOTHING, related_name="+")
    invitation = models.SlugField(  # noqa: DJ001 (unique, so a revoked link needs NULL)
        null=True, unique=True, default=new_invitation, editable=False
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])

    @property
    def group(self) -> str:
        """Where changes to its members and their results are announced."""
        return f"league.{self.pk}"

    @property
    def first_day(self) -> date:
        return self.created_at.astimezone(UTC).date()


class Membership(models.Model):
    """One stay in a league. It is kept after leaving, so that past tables stay as they were."""

    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["league", "player"], condition=Q(left_at=None), name="member_once"
            )
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} in league {self.league_id}"


class Removal(models.Model):
    """Keeps a removed member from coming back by the link that they already have."""

    league = models.ForeignKey(League, models.CASCADE, related_name="removals")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Player {self.player_id} removed from league {self.league_id}"
