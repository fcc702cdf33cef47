from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone

from game.models import level_choices

from ..leagues.forms import NameField
from .models import LONGEST, MOST_DEALS, SHORTEST

MINUTE = timedelta(minutes=1)
FURTHEST_AHEAD = timedelta(days=60)
# One who picks the present minute is still filling in the form when it has passed.
STILL_NOW = timedelta(minutes=2)
LENGTHS = {
    **{minutes: f"{minutes} minutes" for minutes in (10, 20, 30)},
    **{60: "1 hour", 120: "2 hours", 180: "3 hours", 360: "6 hours"},
    **{1440: "1 day", 2880: "2 days", 4320: "3 days", 10080: "1 week"},
}


def _bounded(rule: str, least: int, most: int, **options: Any) -> forms.IntegerField:
    faults = dict.fromkeys(("required", "invalid", "min_value", "max_value"), rule)
    return forms.IntegerField(min_value=least, max_value=most, error_messages=faults, **options)


class ZonedTime(forms.DateTimeField):
    """A time on the clock of the browser that sent it."""

    zone: tzinfo = UTC

    def to_python(self, value: Any) -> datetime | None:
        try:
            with timezone.override(self.zone):
                return super().to_python(value)
        except forms.ValidationError as error:
            # Django words a change of the clocks without looking at the field's messages.
            raise forms.ValidationError(self.error_messages[error.code or "invalid"]) from error


class TournamentForm(forms.Form):
    name = NameField("Name")
    level = forms.ChoiceField(
        choices=level_choices,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a level."),
    )
    deals = _bounded(
        f"A tournament has 1 to {MOST_DEALS} deals.",
        1,
        MOST_DEALS,
        initial=3,
        widget=forms.Select(choices=[(each, each) for each in range(1, MOST_DEALS + 1)]),
    )
    starts_at = ZonedTime(
        label="Starts",
        required=False,
        help_text="Leave it empty to start now. The time is in <span data-zone>UTC</span>.",
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        error_messages={
            "invalid": "Give a date and a time, or leave it empty to start now.",
            "ambiguous_timezone": "The clocks change in that hour. Choose another.",
        },
    )
    minutes = _bounded(
        "A tournament is open for ten minutes to a week.",
        SHORTEST // MINUTE,
        LONGEST // MINUTE,
        label="Open for",
        initial=60,
        help_text="Every game must end in this time. Allow ten minutes or more for each deal.",
        widget=forms.Select(choices=list(LENGTHS.items())),
    )
    zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-device-zone": True}))

    # A time means nothing without its zone.
    field_order = ["zone"]

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")

    def clean_zone(self) -> None:
        field = self.fields["starts_at"]
        assert isinstance(field, ZonedTime)
        try:
            field.zone = ZoneInfo(self.cleaned_data["zone"] or "UTC")
        except (KeyError, ValueError, OSError):
            if self.data.get("starts_at"):
                message = "Your device's time zone is unknown here. Leave this empty to start now."
                self.add_error("starts_at", message)

    def clean_starts_at(self) -> datetime:
        now = timezone.now()
        start: datetime = self.cleaned_data["starts_at"] or now
        if start < now - STILL_NOW:
            raise forms.ValidationError("That time has passed. Choose a later one.")
        if start > now + FURTHEST_AHEAD:
            raise forms.ValidationError(f"Choose a time in the next {FURTHEST_AHEAD.days} days.")
        # In UTC, or adding the length would go by a wall clock that may change meanwhile.
        return max(now, start.astimezone(UTC))

    def terms(self) -> dict[str, Any]:
        """For `scheduling.schedule`."""
        terms = {name: self.cleaned_data[name] for name in ("name", "level", "deals", "starts_at")}
        return terms | {"ends_at": terms["starts_at"] + self.cleaned_data["minutes"] * MINUTE}
