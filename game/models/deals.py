from django.db import models
from django.urls import reverse
from django.utils import timezone

from ..engine import Level, Position

GRADES = range(1, 6)
GRADE_NAMES = dict(zip(GRADES, ("Gentle", "Easy", "Medium", "Hard", "Fiendish"), strict=True))


class Deal(models.Model):
    class Kind(models.TextChoices):
        DAILY = "daily"
        LEVEL = "level"
        RACE = "race"
        WEEKLY = "weekly"
        TOURNAMENT = "tournament"

    # Each is a contest among its ranked games and the house's, and closes at `public_at`.
    RATED_KINDS = (Kind.DAILY, Kind.WEEKLY)
    # Their games would tell a stranger who is in a private league.
    UNLISTED_KINDS = (Kind.TOURNAMENT,)

    kind = models.CharField(max_length=16, choices=Kind)
    level = models.CharField(max_length=8, choices=[(each.value, each.title()) for each in Level])
    number = models.PositiveIntegerField()
    cards = models.CharField(max_length=48, unique=True)
    solution = models.JSONField(help_text="The solver's winning moves.")
    grade = models.PositiveSmallIntegerField(choices=GRADE_NAMES)
    par = models.PositiveSmallIntegerField(help_text="The advisor's score.")
    opens_at = models.DateTimeField(
        null=True, help_text="Until then, or while unset, the deal exists for no one."
    )
    public_at = models.DateTimeField(
        null=True, help_text="Until then, or while unset, only finishers see its stock."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "level", "number"], name="one_deal_a_number")
        ]
        indexes = [models.Index(fields=["kind", "public_at"], name="deal_closing")]

    def __str__(self) -> str:
        series = self.level if self.kind == self.Kind.LEVEL else self.kind
        if self.in_tournament:
            series = f"{self.kind} {self.level}"
        return f"{series.title()} #{self.number}"

    def get_absolute_url(self) -> str:
        if self.kind == self.Kind.DAILY:
            return reverse("daily", args=[self.daily.date])
        if self.in_tournament:
            return reverse("tournament_deal", args=[self.kind, self.level, self.number])
        route = "race_deal" if self.kind == self.Kind.RACE else "level_deal"
        return reverse(route, args=[self.level, self.number])

    @property
    def in_tournament(self) -> bool:
        return self.kind in (self.Kind.WEEKLY, self.Kind.TOURNAMENT)

    @property
    def has_public_page(self) -> bool:
        """A race's or a player's tournament's is only for those who were invited."""
        return self.kind not in (self.Kind.RACE, self.Kind.TOURNAMENT)

    @property
    def has_board(self) -> bool:
        return self.kind != self.Kind.RACE

    @property
    def stays_playable(self) -> bool:
        """Whether a game on it can still be started once it is public."""
        return self.kind in (self.Kind.DAILY, self.Kind.LEVEL)

    @property
    def is_listed(self) -> bool:
        """Whether its number or a player's profile leads a stranger to its games."""
        return self.kind not in self.UNLISTED_KINDS

    @property
    def is_open(self) -> bool:
        return self.opens_at is not None and self.opens_at <= timezone.now()

    @property
    def is_public(self) -> bool:
        return self.public_at is not None and self.public_at <= timezone.now()

    def first_position(self) -> Position:
        return Position.start(self.cards, Level(self.level))


class Daily(models.Model):
    date = models.DateField(unique=True)
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="daily")

    class Meta:
        verbose_name_plural = "dailies"

    def __str__(self) -> str:
        return f"Daily of {self.date}"
