"""Live pages on a network that blocks WebSockets."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from leaderboard.races import rooms
from tests.support.factories import play_moves
from tests.support.pages import PHONE, play
from tests.support.races import game_of, make_race_deal, make_room
from tests.support.results import line_to, result
from tests.support.waiting import eventually

pytestmark = pytest.mark.usefixtures("requested_tasks")


@pytest.fixture
def visit_blocked(visit):
    def open_one(path, user=None, **options):
        page = visit("", user, **options)
        page.route_web_socket("**/ws/**", lambda socket: socket.close())
        page.goto(path)
        return page

    return open_one


def test_a_board_keeps_up_with_its_filter(visit_blocked, daily, ann, bob):
    page = visit_blocked("/daily/today/?hints=none")
    expect(page.locator("[data-board]")).to_have_attribute("data-connected", "")
    result(ann, daily, 5)
    result(bob, daily, 5, hint=True)
    expect(page.locator("[data-finished]")).to_have_text("1 of 2 players")
    expect(page.locator(".scores tbody bdi")).to_have_text(["ann"])


def test_a_race_is_started_and_played(visit_blocked, ann, bob, monkeypatch):
    monkeypatch.setattr(rooms, "COUNTDOWN", timedelta(seconds=1))
    deal, race = make_race_deal(), make_room(ann)
    host = visit_blocked(race.get_absolute_url(), ann)
    guest = visit_blocked(race.get_absolute_url(), bob, **PHONE)
    guest.get_by_role("button", name="Join the race").click()
    expect(host.get_by_role("button", name="Start the race")).to_be_visible()

    race.seats.update(seen_at=timezone.now() - timedelta(minutes=1))
    eventually(lambda: all(seat.is_present for seat in race.seats.all()))
    expect(host.locator("#race-connection")).to_be_hidden()
    host.get_by_role("button", name="Start the race").click()
    for page in (host, guest):
        expect(page).to_have_url(re.compile(r"/games/\w+/$"))

    play(guest, line_to(deal, 1))
    rival = host.locator("#race-panel li")
    expect(rival).to_contain_text("5 home")
    bob.delete()
    expect(rival).to_contain_text("A deleted player")
    expect(rival).to_have_class("finished")
    play_moves(game_of(ann, race), ["resign"])
    expect(host.locator("#result")).to_contain_text("You came 2nd of 2")
