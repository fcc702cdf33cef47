"""Streaks by the player's own calendar, and the time zone that it comes from."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.utils import timezone

from accounts import zones
from game import play
from game.deals import calendar
from game.models import Game
from leaderboard.profiles.streaks import Streak, streaks_of
from tests.support.accounts import Tab, exported
from tests.support.clients import signed_in
from tests.support.factories import start
from tests.support.results import daily_of, result

WEST, EAST = "America/Los_Angeles", "Asia/Tokyo"
# In Los Angeles these are the dailies of the 4th and the 6th.
MONDAY_MORNING, TUESDAY_EVENING = "2027-01-04 09:00", "2027-01-05 19:00"


def at(clock_time, zone=WEST):
    moment = datetime.fromisoformat(clock_time).replace(tzinfo=ZoneInfo(zone))
    # A date without a daily would break no streak.
    for back in range(4):
        daily_of(moment.astimezone(UTC).date() - timedelta(days=back))
    return time_machine.travel(moment.timestamp())


def plays(player, clock_time, zone=WEST, cards=0):
    with at(clock_time, zone):
        return result(player, daily_of(calendar.today()), cards)


@pytest.fixture
def westerner(ann):
    zones.change(ann, WEST)
    return ann


@pytest.mark.parametrize(
    ("zone", "first", "second", "streak"),
    [
        (WEST, MONDAY_MORNING, TUESDAY_EVENING, 2),
        (WEST, MONDAY_MORNING, "2027-01-06 00:01", 1),
        # The date line: these clocks show the same hour, a day apart.
        ("Pacific/Kiritimati", "2027-01-04 13:00", "2027-01-05 15:00", 2),
        ("Pacific/Honolulu", "2027-01-04 13:00", "2027-01-05 15:00", 2),
        ("Pacific/Kiritimati", "2027-01-03 23:59", "2027-01-05 15:00", 1),
        ("Pacific/Pago_Pago", "2027-01-04 12:00", "2027-01-06 00:00", 1),
        # A day of 23 hours, and one of 25. Each pair is misjudged by the offset of the day before.
        (WEST, "2027-03-13 09:00", "2027-03-14 23:30", 2),
        (WEST, "2027-03-13 09:00", "2027-03-15 00:30", 1),
        (WEST, "2027-11-06 09:00", "2027-11-07 23:30", 2),
        (WEST, "2027-11-06 09:00", "2027-11-08 00:30", 1),
        ("Australia/Lord_Howe", "2027-04-03 09:00", "2027-04-04 23:45", 2),
        ("UTC", "2027-01-04 23:59", "2027-01-06 00:00", 1),
    ],
)
def test_a_missed_daily_is_bridged_between_consecutive_days(ann, zone, first, second, streak):
    zones.change(ann, zone)
    games = [plays(ann, each, zone) for each in (first, second)]
    assert games[1].deal.daily.date - games[0].deal.daily.date == timedelta(days=2)
    assert [str(game.local_date) for game in games] == [first[:10], second[:10]]
    with at(second, zone):
        assert streaks_of(ann.pk).played == Streak(streak, streak)


@pytest.mark.parametrize(("cards", "won"), [(48, Streak(2, 2)), (0, Streak(0, 1))])
def test_a_bridge_holds_a_run_of_wins_and_adds_none(westerner, cards, won):
    plays(westerner, MONDAY_MORNING, cards=48)
    plays(westerner, TUESDAY_EVENING, cards=cards)
    with at(TUESDAY_EVENING):
        assert streaks_of(westerner.pk).won == won


def test_a_streak_is_shown_for_as_long_as_it_can_be_kept(westerner):
    plays(westerner, MONDAY_MORNING)
    with at("2027-01-05 23:59"):
        assert streaks_of(westerner.pk).played.current == 1
    with at("2027-01-06 00:01"):
        assert streaks_of(westerner.pk).played.current == 0


def test_the_start_counts_and_not_the_end(westerner):
    plays(westerner, MONDAY_MORNING)
    with at("2027-01-05 23:59"):
        start(westerner, daily_of(calendar.today()))
    with at("2027-01-06 08:00"):
        assert streaks_of(westerner.pk).played.current == 1
        result(westerner, daily_of(calendar.today()), cards=0)
        assert streaks_of(westerner.pk).played.current == 2


@pytest.mark.parametrize("struck", [0, 1, 2])
def test_a_result_that_was_taken_off_is_never_bridged(westerner, struck):
    times = (MONDAY_MORNING, "2027-01-05 09:00", TUESDAY_EVENING)
    game = [plays(westerner, each) for each in times][struck]
    with at("2027-01-06 17:00"):
        play.take_off(game)
        assert streaks_of(westerner.pk).played == [Streak(2, 2), Streak(1, 1), Streak(0, 2)][struck]
        play.put_back(game)
        assert streaks_of(westerner.pk).played == Streak(3, 3)


def test_attempts_without_a_zone_keep_their_streak_and_a_first_zone_mends_no_gap(ann):
    for day in (2, 3, 4):
        assert plays(ann, f"2027-01-0{day} 09:00").local_date is None
    zones.change(ann, WEST)
    with at(MONDAY_MORNING):
        assert streaks_of(ann.pk).played == Streak(3, 3)
    plays(ann, TUESDAY_EVENING)
    with at(TUESDAY_EVENING):
        assert streaks_of(ann.pk).played == Streak(1, 3)


def test_a_change_of_zone_counts_after_seven_days_and_rewrites_nothing(westerner):
    plays(westerner, MONDAY_MORNING)
    plays(westerner, TUESDAY_EVENING)
    with at("2027-01-05 20:00"):
        zones.change(westerner, EAST)
    with at("2027-01-09 20:00"):
        zones.change(westerner, EAST)
    assert plays(westerner, "2027-01-12 19:59").local_date == date(2027, 1, 12)
    with at("2027-01-12 20:01"):
        assert zones.local_date(westerner.pk) == date(2027, 1, 13)
        assert streaks_of(westerner.pk).played.best == 2


def test_a_second_change_starts_the_wait_again_and_going_back_ends_it(westerner):
    zones.change(westerner, EAST)
    with time_machine.travel(timezone.now() + timedelta(days=6)) as clock:
        zones.change(westerner, "Europe/Paris")
        clock.shift(timedelta(days=6))
        assert zones.of_streaks(westerner) == WEST
        zones.change(westerner, WEST)
        clock.shift(timedelta(days=30))
        assert (zones.of_streaks(westerner), westerner.time_zone_counts_at) == (WEST, None)


def test_start_takes_the_browsers_zone_once(ann, daily):
    client = signed_in(ann)
    for zone in ("Asia/Calcutta", EAST):
        client.post("/games/new/", {"mode": "daily", "zone": zone})
    ann.refresh_from_db()
    data = exported(ann)
    assert data["account"]["time_zone"] == "Asia/Calcutta"
    assert data["games"][0]["local_date"] == str(zones.local_date(ann.pk))


@pytest.mark.parametrize("zone", ["", "Mars/Base", "localtime", "America", "Europe/\0", "x" * 999])
def test_an_unknown_zone_stops_no_start_and_is_refused_by_the_form(ann, daily, zone):
    client = signed_in(ann)
    client.post("/games/new/", {"mode": "daily", "zone": zone})
    assert Game.objects.get().local_date is None
    assert "errorlist" in client.post("/accounts/time-zone/", {"zone": zone}).text
    ann.refresh_from_db()
    assert ann.time_zone == ""


def test_the_page_says_until_when_the_old_zone_counts(westerner):
    with at(MONDAY_MORNING):
        tab = Tab("/accounts/time-zone/", westerner).press("Save time zone", zone=EAST)
    assert "stays on America/Los Angeles until" in tab.text
    assert "Mon 11 Jan 17:00 UTC" in tab.text
