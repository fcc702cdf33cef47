import datetime
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from .. import deal_kinds
from ..deal_kinds import DealKind
from ..engine import Level, Position
from ..wording.titles import level_title

GRADES = range(1, 6)
GRADE_NAMES = {
    # Translators: how hard a deal is, from Gentle to Fiendish. Each stands alone, as a short label.
    1: pgettext_lazy("grade", "Gentle"),
    2: pgettext_lazy("grade", "Easy"),
    3: pgettext_lazy("grade", "Medium"),
    4: pgettext_lazy("grade", "Hard"),
    5: pgettext_lazy("grade", "Fiendish"),
}


def level_choices() -> list[tuple[str, str]]:
    return [(level.value, level_title(level)) for level in Level]


class DealQuerySet(models.QuerySet["Deal"]):
    def of_kind(self, kind: DealKind, **fields: object) -> Self:
        return self.filter(kind=kind.name, **fields)


class Deal(models.Model):
    kind = models.CharField(max_length=16, choices=deal_kinds.choices)
    level = models.CharField(max_length=8, choices=level_choices)
    number = models.PositiveIntegerField()
    cards = models.CharField(max_length=48, unique=True)
    solution = models.JSONField(help_text="The solver's winning moves.")
    lines = models.JSONField(
        null=True, help_text="The moves of the solver, two bots and the stars, to know a copy by."
    )
    grade = models.PositiveSmallIntegerField(choices=GRADE_NAMES)
    par = models.PositiveSmallIntegerField(help_text="The advisor's score.")
    opens_at = models.DateTimeField(
        null=True, help_text="Until then, or while unset, the deal exists for no one."
    )
    public_at = models.DateTimeField(
        null=True, help_text="Until then, or while unset, only finishers see its stock."
    )

    objects = DealQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "level", "number"], name="one_deal_a_number")
        ]
        indexes = [models.Index(fields=["kind", "public_at"], name="deal_closing")]

    def __str__(self) -> str:
        return self.rules.title.format(level=level_title(self.level), number=self.number)

    def get_absolute_url(self) -> str:
        route, *attributes = self.rules.page
        return reverse(route, args=[getattr(self, name) for name in attributes])

    @property
    def rules(self) -> DealKind:
        return deal_kinds.KINDS[self.kind]

    @property
    def date(self) -> datetime.date | None:
        return self.daily.date if self.rules.dated else None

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
