"""When things open and close. A daily's day is a UTC day everywhere."""

import re
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from ..service.refusals import Refusal

DAILY_OPEN_FOR = timedelta(hours=26)


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def opening_of(day: date) -> datetime:
    return datetime.combine(day, time.min, UTC)


def closing_of(day: date) -> datetime:
    return opening_of(day) + DAILY_OPEN_FOR


def next_daily_at() -> datetime:
    return opening_of(today() + timedelta(days=1))


def parse_day(text: str) -> date:
    """`today` or YYYY-MM-DD."""
    if text == "today":
        return today()
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text)
    except ValueError:
        pass
    raise Refusal(
        "bad_date",
        # Translators: keep "today" in English: it is typed into an address.
        _("A day is written as YYYY-MM-DD, or as today."),
    )


def clock(duration: timedelta) -> str:
    minutes, seconds = divmod(int(duration.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
