import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from leaderboard.races import rooms
from leaderboard.races.models import Race, Seat
from tests.support.factories import finish, make_deal, make_user, play_moves, start
from tests.support.pages import (
    LANDSCAPE,
    PHONE,
    by_touch,
    faults_in_both_themes,
    play,
    wait_for_v,
)
from tests.support.races import game_of, let_pass, make_race_deal, make_room, running_race
from tests.support.waiting import eventually

pytestmark = pytest.mark.usefixtures("requested_tasks")

TABLE = re.compile(r"/games/\w+/$")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_two_players_race_from_the_invitation_to_the_rematch(visit, ann, bob, monkeypatch):
    monkeypatch.setattr(rooms, "COUNTDOWN", timedelta(seconds=1))
    deal, _ = make_race_deal("peek"), make_race_deal("peek")
    host = visit("/races/", ann)
    host.get_by_label("Peek").check()
    press(host, "Make a room")
    guest = visit(host.get_by_label("Invite others").input_value(), bob, **PHONE)
    press(guest, "Join the race")
    expect(guest.get_by_text("Waiting for ann to start")).to_be_visible()
    press(host, "Start the race")
    for page in (host, guest):
        expect(page).to_have_url(TABLE)
    expect(host.get_by_role("button", name="Hint")).to_have_count(0)
    host.keyboard.press("h")
    expect(host.locator(".question[open]")).to_have_count(0)
    expect(host.locator(".keys").get_by_text("Hint", exact=True)).to_have_count(0)

    race = Race.objects.get()
    play(guest, deal.solution[:12], by_touch)
    rival = host.locator("#race-panel li")
    expect(rival).to_contain_text(f"{game_of(bob, race).home} home")
    guest.reload()
    wait_for_v(guest, 12)
    press(guest, "Menu")
    press(guest, "Resign")
    guest.locator(".question").get_by_role("button", name="Resign").click()
    expect(guest.locator("#result")).to_contain_text("1 still racing")
    expect(rival).to_have_class("finished")

    play_moves(game_of(ann, race), deal.solution[:-1])
    host.reload()
    play(host, deal.solution[-1:])
    expect(host.locator("#result")).to_contain_text("You won the race!")
    expect(guest.locator("#result")).to_contain_text("You came 2nd of 2")
    guest.get_by_role("link", name="Race results").click()
    expect(guest.get_by_role("heading", name="ann won")).to_be_visible()
    assert faults_in_both_themes(guest) == []
    with guest.context.new_page() as comparison:
        link = guest.get_by_role("link", name="Compare with ann").get_attribute("href")
        assert comparison.goto(link).ok

    press(host, "Rematch")
    press(guest, "Join the rematch")
    for page, player in ((host, ann), (guest, bob)):
        expect(page).to_have_url(TABLE)
        assert game_of(player, race.rematch).pk in page.url


def test_the_limit_ends_a_table_at_which_nobody_moves(visit, sweeper, ann, bob):
    race = running_race(ann, bob)
    page = visit("", ann)
    let_pass(race, minutes=10, seconds=-3)
    page.goto(game_of(ann, race).get_absolute_url())
    expect(page.locator("#result")).to_contain_text("Time ran out")
    expect(page.locator("#result")).to_contain_text("share first place")


def test_a_full_race_fits_a_phone(visit, ann):
    others = [make_user(f"player {number} of a long name") for number in range(7)]
    page = visit(make_room(ann, *others).get_absolute_url(), ann, **PHONE)
    assert faults_in_both_themes(page) == []
    page.goto(game_of(ann, running_race(ann, *others)).get_absolute_url())
    wait_for_v(page, 0)
    assert faults_in_both_themes(page) == []
    for device in (PHONE, LANDSCAPE):
        page.set_viewport_size(device["viewport"])
        assert page.locator("#race-panel").bounding_box()["height"] < 40
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_finisher_watches_the_daily_until_its_player_says_no(visit, daily, ann, bob):
    game = start(bob, daily)
    player = visit(game.get_absolute_url(), bob)
    watcher = visit(finish(ann, daily, moves=0).get_absolute_url(), ann, **PHONE)
    watcher.locator("#result summary").first.click()
    watcher.get_by_role("link", name="Watch live").click()
    watcher.locator("#playing-now").get_by_role("link", name="bob").click()
    expect(watcher.get_by_text("Watching bob")).to_be_visible()
    for v, move in enumerate(daily.solution[:5], start=1):
        play(player, [move])
        wait_for_v(watcher, v)
    expect(watcher.locator("#score")).to_have_text(player.locator("#score").inner_text())

    player.goto("/accounts/")
    player.get_by_role("switch", name="Let others watch").click()
    expect(watcher.locator("#connection")).to_contain_text("turned off being watched")


def test_the_pages_for_races_names_and_challenges_are_usable_on_a_phone(visit, ann):
    make_room(ann)
    page = visit("", ann, **PHONE)
    for path in ("/races/", "/accounts/name/", f"/challenges/{finish(ann, make_deal()).pk}/"):
        page.goto(path)
        assert faults_in_both_themes(page) == []


def test_a_rematch_waits_until_its_player_is_back_on_its_page(visit, ann, bob, monkeypatch):
    race = running_race(ann, bob)
    monkeypatch.setattr(rooms, "COUNTDOWN", timedelta(seconds=1))
    make_race_deal()
    for player in (ann, bob):
        play_moves(game_of(player, race), ["resign"])
    host, guest = (visit(race.get_absolute_url(), player, **PHONE) for player in (ann, bob))
    press(host, "Rematch")
    expect(host.get_by_text("Not here: bob")).to_be_visible()
    host.get_by_role("link", name="How to play").first.click()
    eventually(lambda: Seat.objects.filter(looking=False).exists())
    press(guest, "Join the rematch")
    expect(guest.get_by_text("Not here: ann")).to_be_visible()
    assert faults_in_both_themes(guest) == []
    host.go_back()
    for page in (host, guest):
        expect(page).to_have_url(TABLE)
