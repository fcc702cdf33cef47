"""Reminders as a real SMTP server receives them."""

import smtplib
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.core.mail import send_mail
from django.test import Client

from accounts import changes, zones
from accounts.mail import addresses, outbox
from accounts.models import OutgoingMail
from config.celery import START_UP_JOBS, app
from config.env.services import mail_settings
from config.ops.logs import redact
from game.deals import calendar
from game.service import queues
from leaderboard.reminders import schedule, sending
from leaderboard.reminders.models import Reminder
from leaderboard.tasks import send_reminders
from tests.support.accounts import Tab, confirm_address, exported
from tests.support.clients import signed_in
from tests.support.factories import make_user, start
from tests.support.mail_server import MailServer
from tests.support.results import daily_of, days_ago, result_on
from tests.support.threads import at_once

PAGE, SITE = "/accounts/reminder/", "http://testserver"
HOUR = timedelta(hours=1)


@pytest.fixture
def server(db, settings, requested_tasks):
    made = MailServer()
    for name, value in mail_settings(made.url).items():
        setattr(settings, name, value)
    made.start()
    yield made
    made.stop()


@pytest.fixture
def clock(db):
    with time_machine.travel(datetime(2027, 1, 4, 12, tzinfo=UTC)) as traveller:
        daily_of(calendar.today())
        yield traveller


def subscriber(name="Иван", zone="UTC", hour=18):
    player = make_user(name)
    confirm_address(player, f"{player.pk}@example.org")
    zones.change(player, zone)
    schedule.turn_on(player, hour, SITE)
    return player


@pytest.fixture
def due(server, clock):
    """A player whose hour has just come."""
    player = subscriber()
    clock.shift(6 * HOUR)
    return player


def work():
    send_reminders()
    outbox.send_some()


def test_a_reminder_comes_under_the_sites_name(server, due, settings):
    settings.SITE_NAME, settings.CONTACT = "Café, 計算", "help@example.org"
    work()
    [mail] = server.received
    assert mail["From"].addresses[0].display_name == "Café, 計算"
    assert mail["Subject"].startswith("[Café, 計算] ")
    assert mail.get_content().splitlines()[-2:] == ["Café, 計算", "Contact: help@example.org"]


def test_a_player_opts_in_is_reminded_once_and_stops_it_in_one_click(server, clock, ann):
    confirm_address(ann, "ann@example.org")
    result_on(days_ago(1), ann, cards=0)
    tab = Tab(PAGE, ann).press("Email me", hour="8", zone="America/Los_Angeles")
    said = " ".join(tab.text.split())
    assert "by 08:00 (America/Los Angeles), an email goes to ann@example.org" in said
    clock.shift(4 * HOUR - timedelta(minutes=1))
    work()
    assert server.received == []
    clock.shift(timedelta(minutes=1))
    work()
    work()
    [mail] = server.received
    assert mail["To"] == "ann@example.org"
    assert mail["Subject"] == f"[Calculation] {daily_of(calendar.today())} is waiting"
    assert "Your streak stands at 1 day." in mail.get_content()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = mail["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    assert link in mail.get_content()
    token = Reminder.objects.get().token
    assert token not in redact(link) + str(exported(ann))
    assert exported(ann)["reminder"]["hour"] == 8

    mail_program = Client(enforce_csrf_checks=True)
    for _ in range(2):
        assert mail_program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    clock.shift(24 * HOUR)
    daily_of(calendar.today())
    work()
    assert len(server.received) == 1
    assert "Email me" in tab.open(PAGE).text


def test_opening_the_link_only_asks(due):
    tab = Tab(f"/reminders/stop/{Reminder.objects.get().token}/")
    assert Reminder.objects.get().due_at
    assert "Your reminder is off" in tab.press("Stop the emails").text
    assert Reminder.objects.get().due_at is None
    changes.delete(due)
    assert not Reminder.objects.exists()
    assert tab.open(tab.at).response.status_code == 404


NO_MAIL = {
    "begun": lambda player: start(player, daily_of(calendar.today())),
    "stopped": lambda player: Tab(PAGE, player).press("Stop the emails"),
    "new address": lambda player: addresses.replace(player, "unconfirmed@example.org"),
    "no address": lambda player: addresses.replace(player, ""),
    "banned": changes.ban,
    "deleted": changes.delete,
}


@pytest.mark.parametrize("change", NO_MAIL)
def test_it_goes_only_to_the_confirmed_address_of_one_who_has_not_played(server, clock, change):
    player, other = subscriber(), subscriber("other")
    clock.shift(6 * HOUR)
    NO_MAIL[change](player)
    work()
    assert [mail["To"] for mail in server.received] == [other.email]


def test_nobody_is_reminded_unasked_or_of_a_daily_that_is_missing(server, clock, ann):
    confirm_address(ann, "ann@example.org")
    subscriber(hour=1)
    for _ in range(24):
        clock.shift(HOUR)
        work()
    assert server.received == []


def test_no_change_of_hour_zone_or_mind_brings_a_second_mail(server, clock, due):
    work()
    schedule.turn_off(due.pk)
    schedule.turn_on(due, 19, SITE)
    clock.shift(HOUR)
    work()
    # The same daily, on the player's next day.
    zones.change(due, "Asia/Tokyo")
    schedule.turn_on(due, 5, SITE)
    clock.shift(HOUR)
    work()
    # The next daily, on the day of the first mail.
    zones.change(due, "America/Los_Angeles")
    schedule.turn_on(due, 17, SITE)
    clock.shift(5 * HOUR)
    daily_of(calendar.today())
    work()
    assert len(server.received) == 1
    clock.shift(24 * HOUR)
    daily_of(calendar.today())
    work()
    assert len(server.received) == 2


@pytest.mark.parametrize(
    ("zone", "hour", "first_day", "times"),
    [
        ("Pacific/Kiritimati", 0, "2027-02-01", ["02 00", "03 00", "04 00"]),
        ("Pacific/Pago_Pago", 23, "2027-02-01", ["01 23", "02 23", "03 23"]),
        ("Asia/Kathmandu", 18, "2027-02-01", ["01 18", "02 18", "03 18"]),
        ("America/New_York", 2, "2027-03-12", ["13 02", "14 03", "15 02"]),
        ("America/New_York", 1, "2027-11-05", ["06 01", "07 01", "08 01"]),
    ],
)
def test_it_comes_once_a_day_by_the_players_clock(server, clock, zone, hour, first_day, times):
    now = datetime.fromisoformat(f"{first_day} 12:00").replace(tzinfo=ZoneInfo(zone))
    clock.move_to(now.timestamp())
    subscriber(zone=zone, hour=hour)
    for _ in range(72):
        clock.shift(HOUR)
        daily_of(calendar.today())
        work()
    sent = [mail["Date"].datetime.replace(tzinfo=UTC) for mail in server.received]
    assert [f"{each.astimezone(ZoneInfo(zone)):%d %H}" for each in sent] == times


def test_a_new_zone_moves_the_reminder_at_once(server, clock):
    Tab("/accounts/time-zone/", subscriber()).press("Save time zone", zone="Asia/Karachi")
    clock.shift(HOUR)
    work()
    assert len(server.received) == 1


@pytest.mark.parametrize(("hours", "mails"), [(1, 1), (3, 0)])
def test_a_worker_makes_up_for_a_short_outage_only(server, clock, due, hours, mails):
    assert queues.SEND_REMINDERS in START_UP_JOBS
    assert queues.SEND_REMINDERS in {each["task"] for each in app.conf.beat_schedule.values()}
    clock.shift(hours * HOUR)
    work()
    assert len(server.received) == mails


def test_workers_at_once_send_each_player_one(transactional_db, server, clock):
    players = [subscriber(name) for name in ("a", "b", "c")]
    clock.shift(6 * HOUR)
    at_once(work, work, work)
    work()
    assert sorted(mail["To"] for mail in server.received) == sorted(p.email for p in players)


def test_a_crowd_goes_in_batches_and_behind_other_mail(server, due, requested_tasks, monkeypatch):
    monkeypatch.setattr(sending, "BATCH", 1)
    send_reminders()
    assert requested_tasks == [(queues.SEND_REMINDERS,)]
    send_mail("Reset", "a link", None, ["forgetful@example.org"])
    while outbox.send_some() is not None:
        pass
    assert [mail["To"] for mail in server.received] == ["forgetful@example.org", due.email]


@pytest.mark.parametrize("failure", [SystemExit, TimeoutError])
def test_a_mail_that_may_have_arrived_is_not_sent_again(server, clock, due, monkeypatch, failure):
    def send_and_fail(*args, send=smtplib.SMTP.sendmail):
        send(*args)
        raise failure

    with monkeypatch.context() as patch, suppress(SystemExit):
        patch.setattr(smtplib.SMTP, "sendmail", send_and_fail)
        work()
    clock.shift(2 * outbox.TAKEN_FOR)
    work()
    assert len(server.received) == 1


def test_a_mail_that_surely_did_not_arrive_is_tried_again(server, clock, due):
    server.stop()
    work()
    server.start()
    server.replies[due.email] = "451 Later"
    clock.shift(outbox.RETRY_AFTER)
    work()
    assert server.received == []
    server.replies.clear()
    clock.shift(outbox.TAKEN_FOR)
    work()
    assert [mail.get_content().splitlines()[0] for mail in server.received] == ["Hello Иван,"]
    assert not OutgoingMail.objects.exists()


def test_an_address_that_no_mail_can_hold_stops_no_other(server, clock):
    confirm_address(subscriber("odd"), "odd@exa..mplé.org")
    other = subscriber()
    clock.shift(6 * HOUR)
    work()
    assert [mail["To"] for mail in server.received] == [other.email]


def test_without_a_confirmed_address_or_a_mail_server_only_the_calendar_is_offered(ann, settings):
    addresses.replace(ann, "ann@example.org")
    page = signed_in(ann).post(PAGE, {"hour": 8}).text
    assert "Confirm your email address first." in page
    confirm_address(ann, "ann@example.org")
    settings.PRODUCTION = True
    assert "This server sends no email." in signed_in(ann).post(PAGE, {"hour": 8}).text
    assert "Email me" not in page
    assert "Add to my calendar" in page
    assert not Reminder.objects.exists()


@pytest.mark.parametrize("hour", ["", "24", "-1", "8.5", "\0"])
def test_a_bad_hour_is_refused_and_the_old_one_kept(due, hour):
    assert "errorlist" in signed_in(due).post(PAGE, {"hour": hour}).text
    assert Reminder.objects.get().hour == 18
