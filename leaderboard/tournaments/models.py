from collections.abc import Collection
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from game.contest_kinds import TOURNAMENT
from game.models import Deal
from game.models import level_choices as level_choices  # The first migration looks for it here.
from game.service.viewer import Viewer

from ..contests.models import Contest
from ..leagues.membership import members_among, members_at
from ..leagues.models import MAX_NAME_LENGTH, League

MOST_DEALS = 7
SHORTEST = timedelta(minutes=10)
LONGEST = timedelta(weeks=1)


def weekly_name(monday: date) -> str:
    # Translators: the title of the site's weekly tournament, by the week's number in the year.
    return _("Week {number} tournament").format(number=monday.isocalendar().week)


class Tournament(Contest):
    """It is stored with all its deals, which carry its window too."""

    rules = TOURNAMENT
    related = ("league", "organiser")

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="organised"
    )
    league = models.ForeignKey(
        League,
        models.CASCADE,
        null=True,
        related_name="tournaments",
        help_text="Only its members see the tournament. Without one, whoever has the link does.",
    )
    week = models.DateField(null=True, unique=True, help_text="The Monday of the site's own.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(ends_at__gt=F("starts_at")), name="tournament_ends_after_it_starts"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        """For pages. A weekly's stored name is English."""
        return weekly_name(self.week) if self.week else self.name

    @property
    def window(self) -> tuple[datetime, datetime]:
        return self.starts_at, self.ends_at

    @property
    def has_begun(self) -> bool:
        return self.starts_at <= timezone.now()

    @property
    def is_over(self) -> bool:
        return self.ends_at <= timezone.now()

    @property
    def changes_at(self) -> datetime:
        return self.ends_at if self.has_begun else self.starts_at

    @property
    def changes_soon(self) -> bool:
        """Then a countdown says more than a date."""
        return self.changes_at - timezone.now() < timedelta(days=1)

    @property
    def owner_id(self) -> int | None:
        """Who may cancel and download it. A league's changes hands with the league."""
        return self.league.owner_id if self.league else self.organiser_id

    @property
    def capacity(self) -> int | None:
        """The weekly is rated, so it must turn nobody away."""
        return None if self.week else self.rules.capacity

    @property
    def roster(self) -> models.QuerySet["Entrant"]:
        return self.entrants.all()

    def enrol(self, player_id: int) -> None:
        entrant = Entrant(tournament=self, player_id=player_id)
        Entrant.objects.bulk_create([entrant], ignore_conflicts=True)

    def admitted(self, viewers: Collection[Viewer]) -> Collection[Viewer]:
        return members_among(self.league_id, viewers) if self.league_id else viewers

    def members(self) -> set[int] | None:
        """Whose results count in a league's. None where everyone's do."""
        return members_at(self.league_id, self.ends_at) if self.league_id else None


class Round(models.Model):
    """A deal's place in a tournament. Pages call it "Deal 2"."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="round")
    seen = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Someone has begun it. Their game cannot say so: it goes with their account.",
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_deal_a_round"),
            models.CheckConstraint(
                condition=Q(number__range=(1, MOST_DEALS)), name="rounds_are_limited"
            ),
        ]

    def __str__(self) -> str:
        return f"Deal {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("tournament_round", args=[self.tournament_id, self.number])

    @property
    def title(self) -> str:
        # Translators: a noun. One of a tournament's deals, as in "Deal 2".
        return _("Deal {number}").format(number=self.number)


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="entries")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="enter_once")]

    def __str__(self) -> str:
        return f"Player {self.player_id} in tournament {self.tournament_id}"
