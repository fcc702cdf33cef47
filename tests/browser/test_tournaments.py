from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.models import Game
from leaderboard.leagues import membership, owning
from leaderboard.tournaments.models import Tournament
from tests.support.factories import make_user
from tests.support.pages import (
    PHONE,
    faults_in_both_themes,
    play,
    sign_up,
)
from tests.support.results import result
from tests.support.tournaments import (
    HOUR,
    begin,
    close,
    fill_pool,
    let_pass,
    make_tournament,
    make_weekly,
    score,
)

pytestmark = pytest.mark.usefixtures("requested_tasks")

LISTED = "table.scores tbody:first-of-type bdi"


def test_a_tournament_from_its_form_to_its_podium(visit, sweeper, ann):
    fill_pool(2)
    zone = ZoneInfo("Asia/Kathmandu")
    start = (timezone.now() + HOUR).astimezone(zone).replace(second=0, microsecond=0)
    host = visit("/together/", ann, timezone_id=zone.key)
    host.get_by_role("link", name="Hold one").click()
    host.get_by_label("Name").fill("Tea & <Cup>")
    host.get_by_label("Deals").select_option("2")
    host.get_by_label("Starts").fill(f"{start:%Y-%m-%dT%H:%M}")
    host.get_by_role("button", name="Make the tournament").dblclick()
    link = host.get_by_label("Invite others with this link").input_value()
    tournament = Tournament.objects.get()
    assert tournament.starts_at == start

    guest = visit(link, **PHONE)
    guest.get_by_role("button", name="Sign up to join").click()
    sign_up(guest, "newcomer")
    expect(guest.get_by_text("You are in")).to_be_visible()
    expect(host.locator("#names li")).to_have_text(["newcomer", "ann"])

    let_pass(tournament, start - timezone.now() - timedelta(seconds=2))
    for page in (host, guest):
        page.reload()
    guest.get_by_role("button", name="Start deal 1").click()
    expect(guest.get_by_role("heading", level=1)).to_have_text("Deal 1 of 2")
    play(guest, ["sa"])
    guest.get_by_role("button", name="Menu").click()
    guest.locator("#resign").click()
    guest.locator(".question").get_by_role("button", name="Resign").click()
    expect(host.locator(LISTED)).to_have_text(["newcomer"])
    guest.get_by_role("button", name="Start deal 2").click()
    expect(guest.get_by_role("heading", level=1)).to_have_text("Deal 2 of 2")
    score(ann, tournament)
    expect(host.locator(LISTED)).to_have_text(["ann", "newcomer"])

    let_pass(tournament, tournament.ends_at - timezone.now() - timedelta(seconds=2))
    host.reload()
    expect(host.locator(".podium bdi")).to_have_text(["ann"])
    expect(guest.get_by_role("heading", name="Time ran out")).to_be_visible()
    guest.get_by_role("link", name="Standings").click()
    guest.get_by_role("link", name="The winner's games").click()
    guest.get_by_role("link", name="Compare deal 1 with mine").click()
    assert f"/games/{Game.objects.get(player=ann).pk}/compare/" in guest.url


def test_a_leagues_page_follows_a_result_and_says_when_one_is_removed(visit, ann, bob, daily):
    league = membership.join(owning.create(ann, "Club").invitation, bob)
    page = visit(league.get_absolute_url(), bob)
    expect(page.get_by_text("live", exact=True)).to_be_visible()
    result(ann, daily, cards=2)
    expect(page.locator(LISTED)).to_have_text(["ann"])
    expect(page.locator(".absent li")).to_have_text(["bob"])
    owning.remove(league, bob.pk)
    expect(page.get_by_role("alert")).to_contain_text("not open to you")


def test_the_pages_fit_a_phone_and_are_accessible(visit, ann):
    wide = make_user("W" * 24)
    waiting, running, over = (
        make_tournament(organiser, deals=7, wait=wait, name="M" * 40)
        for organiser, wait in ((wide, 30 * HOUR), (ann, 0 * HOUR), (ann, 0 * HOUR))
    )
    for tournament in (running, over):
        for number in range(1, 8):
            score(wide, tournament, number, cards=10)
        score(ann, tournament, cards=3)
        begin(ann, tournament, 2)
    close(over)
    page, base = visit("", ann, reduced_motion="reduce", **PHONE), over.get_absolute_url()

    for path in (
        *(each.get_absolute_url() for each in (waiting, running, over, make_weekly())),
        *(f"{base}1/", f"{base}players/{wide.pk}/", "/tournaments/", "/tournaments/new/"),
    ):
        assert page.goto(path).ok
        assert faults_in_both_themes(page) == [], path
