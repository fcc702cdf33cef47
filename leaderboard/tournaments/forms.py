from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, ngettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from game.models import level_choices

from ..leagues.forms import NameField
from .models import LONGEST, MOST_DEALS, SHORTEST

MINUTE = timedelta(minutes=1)
FURTHEST_AHEAD = timedelta(days=60)
# One who picks the present minute is still filling in the form when it has passed.
STILL_NOW = timedelta(minutes=2)
# Each unit of time, with its minutes and the counts of it that are offered.
_UNITS = [
    (ngettext_lazy("{count} minute", "{count} minutes", "count"), 1, (10, 20, 30)),
    (ngettext_lazy("{count} hour", "{count} hours", "count"), 60, (1, 2, 3, 6)),
    (ngettext_lazy("{count} day", "{count} days", "count"), 1440, (1, 2, 3)),
    (ngettext_lazy("{count} week", "{count} weeks", "count"), 10080, (1,)),
]
LENGTHS = {
    count * minutes: format_lazy(unit, count=count)
    for unit, minutes, counts in _UNITS
    for count in counts
}


def _bounded(rule: StrOrPromise, least: int, most: int, **options: Any) -> forms.IntegerField:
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
    name = NameField(pgettext_lazy("of a tournament", "Name"))
    level = forms.ChoiceField(
        label=_("Level"),
        choices=level_choices,
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Choose a level.")),
    )
    deals = _bounded(
        format_lazy(
            ngettext_lazy(
                "A tournament has 1 to {count} deal.",
                "A tournament has 1 to {count} deals.",
                "count",
            ),
            count=MOST_DEALS,
        ),
        1,
        MOST_DEALS,
        label=pgettext_lazy("how many", "Deals"),
        initial=3,
        widget=forms.Select(choices=[(each, each) for each in range(1, MOST_DEALS + 1)]),
    )
    starts_at = ZonedTime(
        # Translators: the label of a date and time.
        label=_("Starts"),
        required=False,
        # Translators: the page replaces UTC with the reader's time zone.
        help_text=_("Leave it empty to start now. The time is in <span data-zone>UTC</span>."),
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        error_messages={
            "invalid": _("Give a date and a time, or leave it empty to start now."),
            "ambiguous_timezone": _("The clocks change in that hour. Choose another."),
        },
    )
    minutes = _bounded(
        _("A tournament is open for ten minutes to a week."),
        SHORTEST // MINUTE,
        LONGEST // MINUTE,
        # Translators: the label of a length of time, such as "2 hours".
        label=_("Open for"),
        initial=60,
        help_text=_("Every game must end in this time. Allow ten minutes or more for each deal."),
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
                message = _(
                    "Your device's time zone is unknown here. Leave this empty to start now."
                )
                self.add_error("starts_at", message)

    def clean_starts_at(self) -> datetime:
        now = timezone.now()
        start: datetime = self.cleaned_data["starts_at"] or now
        if start < now - STILL_NOW:
            raise forms.ValidationError(_("That time has passed. Choose a later one."))
        if start > now + FURTHEST_AHEAD:
            rule = ngettext(
                "Choose a time in the next {count} day.",
                "Choose a time in the next {count} days.",
                FURTHEST_AHEAD.days,
            )
            raise forms.ValidationError(rule.format(count=FURTHEST_AHEAD.days))
        # In UTC, or adding the length would go by a wall clock that may change meanwhile.
        return max(now, start.astimezone(UTC))

    def terms(self) -> dict[str, Any]:
        """For `scheduling.schedule`."""
        terms = {name: self.cleaned_data[name] for name in ("name", "level", "deals", "starts_at")}
        return terms | {"ends_at": terms["starts_at"] + self.cleaned_data["minutes"] * MINUTE}
