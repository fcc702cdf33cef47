"""iCalendar files. An entry's UID never changes, so a calendar can tell one that it has already."""

from datetime import datetime, time, timedelta
from uuid import NAMESPACE_URL, uuid5
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import branding

from ..tournaments.models import Tournament

DAILY_TAKES = timedelta(minutes=15)
TOURNAMENT_WARNING = timedelta(minutes=10)
# How far ahead a file lists its zone's changes of the clocks.
ZONE_KNOWN_FOR = timedelta(days=3653)


def for_daily(zone: ZoneInfo | None, hour: int, link: str) -> bytes:
    """A time without a zone means the calendar's own, but Google Calendar takes it for UTC."""
    start = datetime.combine(timezone.localdate(timezone=zone), time(hour), zone)
    # Translators: a calendar entry's title. Calculation is the game's name.
    title = _("Play today's Calculation")
    if branding.is_named():
        # Translators: a calendar entry's title.
        title = _("Play today's deal at {site}").format(site=settings.SITE_NAME)
    return _file(title, link, start, start + DAILY_TAKES, timedelta(0), rrule={"freq": "daily"})


def for_tournament(tournament: Tournament, link: str) -> bytes:
    title = f"{settings.SITE_NAME}: {tournament.title}"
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
    calendar.add_missing_timezones(start.date() - timedelta(days=1), start.date() + ZONE_KNOWN_FOR)
    return bytes(calendar.to_ical())
