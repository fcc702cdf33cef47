from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.contest_kinds import RACE, Phase
from game.models import Deal
from game.play import contests

from ..contests.models import Contest

FEWEST_PLAYERS = 2
TIME_LIMITS = (5, 10, 15, 30)
ROOM_LIFE = timedelta(days=1)
# Two missed heartbeats of the room's page, and some slack.
AWAY_AFTER = timedelta(seconds=40)


class Race(Contest):
    """A room, which gets its deal and its window at Start."""

    rules = RACE
    related = ("deal", "rematch")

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
        # Translators: a title. {level} is a level's name, which cannot agree: "Race: {level}".
        return _("{level} race").format(level=self.get_level_display())

    @property
    def window(self) -> tuple[datetime | None, datetime | None]:
        return (self.deal.opens_at, self.deal.public_at) if self.deal else (None, None)

    @property
    def phase(self) -> Phase:
        has_lapsed = not self.deal_id and self.created_at + ROOM_LIFE <= timezone.now()
        return Phase.CLOSED if has_lapsed else super().phase

    @property
    def deal_is_ready(self) -> bool:
        return self.deal_id is not None or contests.pool(self.rules, self.level).exists()

    @property
    def roster(self) -> models.QuerySet["Seat"]:
        return self.seats.all()

    def enrol(self, player_id: int) -> None:
        taken = self.seats.exclude(player=player_id).values_list("number", flat=True)
        number = min(set(range(self.rules.capacity)).difference(taken))
        self.seats.get_or_create(player_id=player_id, defaults={"number": number})

    def has_removed(self, player_id: int) -> bool:
        return self.removed.filter(pk=player_id).exists()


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
            models.CheckConstraint(condition=Q(number__lt=RACE.capacity), name="seats_are_limited"),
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
        # Translators: in place of a name, in a list of players and in "{name} won".
        return _("A deleted player")
