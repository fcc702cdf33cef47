from datetime import timedelta
from enum import StrEnum

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from game.engine import Level
from game.models import GAME_ID_LENGTH, Deal, new_game_id

FEWEST_PLAYERS = 2
MOST_PLAYERS = 8
TIME_LIMITS = (5, 10, 15, 30)
ROOM_LIFE = timedelta(days=1)
# Two missed heartbeats of the room's page, and some slack.
AWAY_AFTER = timedelta(seconds=40)


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    FINISHED = "finished"
    CLOSED = "closed"


class Race(models.Model):
    """A room, known only by its unguessable id. Its phase follows from times alone."""

    id = models.CharField(primary_key=True, max_length=GAME_ID_LENGTH, default=new_game_id)
    level = models.CharField(max_length=8, choices=[(each.value, each.title()) for each in Level])
    minutes = models.PositiveSmallIntegerField(
        choices=[(each, f"{each} minutes") for each in TIME_LIMITS]
    )
    created_at = models.DateTimeField(default=timezone.now)
    deal = models.OneToOneField(Deal, models.PROTECT, null=True, help_text="Set by Start.")
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    removed = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="+", help_text="By the host. They cannot join again."
    )

    def __str__(self) -> str:
        return f"{self.get_level_display()} race"

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.pk])

    @property
    def group(self) -> str:
        return f"race.{self.pk}"

    @property
    def phase(self) -> Phase:
        if self.deal is None:
            return Phase.WAITING if timezone.now() < self.created_at + ROOM_LIFE else Phase.CLOSED
        if not self.deal.is_open:
            return Phase.COUNTDOWN
        return Phase.FINISHED if self.deal.is_public else Phase.RUNNING


class Seat(models.Model):
    """The earliest seat in a room is its host's, so a host who leaves needs no handing over."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="seats")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="race_seats")
    number = models.PositiveSmallIntegerField()
    seen_at = models.DateTimeField(default=timezone.now)
    looking = models.BooleanField(
        default=True,
        db_default=True,
        help_text="Until the room's page says that it is out of sight.",
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["race", "player"], name="one_seat_a_player"),
            models.UniqueConstraint(fields=["race", "number"], name="one_player_a_seat"),
            models.CheckConstraint(condition=Q(number__lt=MOST_PLAYERS), name="seats_are_limited"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} in {self.race_id}"

    @property
    def is_away(self) -> bool:
        return self.seen_at + AWAY_AFTER < timezone.now()

    @property
    def is_present(self) -> bool:
        """Whether a countdown would be seen. One who has only looked away stays the host."""
        return self.looking and not self.is_away


class DeletedRacer(models.Model):
    """What is left of a deleted account's game, so that nobody else moves up a place."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="deleted_racers")
    former_id = models.BigIntegerField(help_text="The id that open pages know the racer by.")
    status = models.CharField(max_length=8)
    v = models.PositiveIntegerField()
    home = models.PositiveSmallIntegerField()
    score = models.PositiveSmallIntegerField()
    duration = models.DurationField()

    def __str__(self) -> str:
        return "A deleted player"
