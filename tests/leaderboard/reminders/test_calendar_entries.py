from datetime import datetime, timedelta

import pytest
import time_machine
from django.test import Client
from icalendar import Calendar

from accounts import zones
from leaderboard.leagues import owning
from tests.support.accounts import Tab
from tests.support.clients import signed_in
from tests.support.tournaments import HOUR, make_tournament

pytestmark = pytest.mark.usefixtures("requested_tasks")


def event_in(response):
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    assert ".ics" in response["Content-Disposition"]
    assert max(map(len, response.content.split(b"\r\n"))) <= 75
    [event] = Calendar.from_ical(response.content).events
    return event


@time_machine.travel("2027-01-05 03:00Z")
def test_the_daily_repeats_at_an_hour_of_the_players_own_clock(ann):
    zones.change(ann, "America/Los_Angeles")
    tab = Tab("/accounts/reminder/", ann).press("Add to my calendar", hour="23")
    event = event_in(tab.response)
    assert event.start.isoformat() == "2027-01-04T23:00:00-08:00"
    assert event["dtstart"].params["TZID"] == "America/Los_Angeles"
    [zone] = Calendar.from_ical(tab.response.content).timezones
    summer = datetime(2030, 7, 1, 23, tzinfo=zone.to_tz(lookup_tzid=False))
    assert summer.utcoffset() == timedelta(hours=-7)
    assert event["rrule"] == {"FREQ": ["DAILY"]}
    assert event["url"] == "http://testserver/"
    assert [alarm.TRIGGER for alarm in event.walk("VALARM")] == [timedelta(0)]
    assert event_in(Client().get("/reminders/calendar/?hour=0"))["uid"] == event["uid"]


@time_machine.travel("2027-01-05 03:00Z")
@pytest.mark.parametrize(
    ("device", "offset"), [("Asia/Kolkata", "+05:30"), ("UTC", "+00:00"), ("Mars/Olympus", "")]
)
def test_an_account_without_a_zone_gets_its_devices(ann, device, offset):
    sent = {"calendar": "", "hour": 18, "zone": device}
    event = event_in(signed_in(ann).post("/accounts/reminder/", sent, follow=True))
    assert event.start.isoformat() == f"2027-01-05T18:00:00{offset}"


def test_a_bad_zone_is_named(db, client):
    response = client.get("/reminders/calendar/", {"zone": "../etc"})
    assert (response.status_code, "such as Europe/Paris" in response.text) == (400, True)


@pytest.mark.parametrize("hour", ["24", "-1", "noon", ""])
def test_a_bad_hour_is_named(db, client, hour):
    response = client.get("/reminders/calendar/", {"hour": hour})
    assert response.status_code == 400
    assert "from 0 to 23" in response.text


@pytest.mark.parametrize("name", ['a;b,c: "d" \\ END:VEVENT', "Кубок" * 8])
def test_a_tournaments_entry_has_its_name_and_times(ann, name):
    cup = make_tournament(ann, wait=HOUR, name=name)
    event = event_in(Tab(cup.get_absolute_url()).click("Add to my calendar").response)
    assert event["summary"] == f"Calculation: {name}"
    assert [event.start, event.end] == [
        each.replace(microsecond=0) for each in (cup.starts_at, cup.ends_at)
    ]
    assert event["url"] == f"http://testserver{cup.get_absolute_url()}"
    assert [alarm.TRIGGER for alarm in event.walk("VALARM")] == [-timedelta(minutes=10)]


def test_a_leagues_tournament_has_an_entry_for_members_only(ann, bob):
    cup = make_tournament(ann, league=owning.create(ann, "Club"))
    clients = (signed_in(ann), signed_in(bob), Client())
    answers = [each.get(f"{cup.get_absolute_url()}calendar/") for each in clients]
    assert [each.status_code for each in answers] == [200, 404, 302]
