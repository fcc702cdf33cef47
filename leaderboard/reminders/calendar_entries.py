"""iCalendar files. An entry's UID never changes, so a calendar can tell one that it has already."""

from datetime import date, datetime, time, timedelta
from uuid import NAMESPACE_URL, uuid5

from django.utils import timezone

from ..tournaments.models import Tournament

DAILY_TAKES = timedelta(minutes=15)
TOURNAMENT_WARNING = timedelta(minutes=10)


def for_daily(first_day: date, hour: int, link: str) -> bytes:
    """Its time has no zone, which means that hour wherever the calendar is, in summer too."""
    start = datetime.combine(first_day, time(hour))
    title = "Play today's Calculation"
    return _file(title, link, start, start + DAILY_TAKES, timedelta(0), rrule={"freq": "daily"})


def for_tournament(tournament: Tournament, link: str) -> bytes:
    title = f"Calculation: {tournament.name}"
    return _file(title, link, tournament.starts_at, tournament.ends_at, TOURNAMENT_WARNING)


def _file(
    title: str, link: str, start: datetime, end: datetime, warning: timedelta, **more: object
) -> bytes:
    # Only here, so that no start of the server waits for it.
    from icalendar import Alarm, Calendar, Event

    about = {"uid": str(uuid5(NAMESPACE_URL, link)), "summary": title, "description": link}
    when = {"dtstamp": timezone.now(), "dtstart": start, "dtend": end, "transp": "TRANSPARENT"}
    calendar, event, alarm = Calendar(), Event(), Alarm()
    for part, properties in (
        (calendar, {"version": "2.0", "prodid": "-//Calculation//EN"}),
        (event, {**about, **when, "url": link, **more}),
        (alarm, {"action": "DISPLAY", "description": title, "trigger": -warning}),
    ):
        for name, value in properties.items():
            part.add(name, value)
    event.add_component(alarm)
    calendar.add_component(event)
    return bytes(calendar.to_ical())
