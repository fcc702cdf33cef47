"""Sign-in, sign-up and reset end on the page that was wanted, with its pending action done."""

import re
from datetime import timedelta
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from game.models import Game
from leaderboard.leagues import membership, owning
from leaderboard.leagues.models import Membership
from leaderboard.models import Follow
from leaderboard.races import rooms
from tests.support.accounts import NEW_TWICE, Tab, link_in
from tests.support.factories import PASSWORD, finish, make_user
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

WANTED = "/archive/?from=a%26b"
ENTRANCE = re.compile(r'href="(/accounts/(?:login|signup|password/reset)/[^"]*)"')


def ways_back(page):
    links = map(unescape, ENTRANCE.findall(page))
    return {parse_qs(urlsplit(link).query).get("next", [""])[0] for link in links}


def test_every_link_to_sign_in_or_up_carries_the_way_back(client):
    world, linking = World(), 0
    for route, address in world.addresses().items():
        is_step = route.startswith("accounts/")
        response = client.get(address, {"next": WANTED} if is_step else {})
        if response.get("Content-Type", "").startswith("text/html") and response.text:
            found = ways_back(response.text)
            # A lost seat is a part of its table's page.
            assert found <= {WANTED if is_step else address.removesuffix("seat/")}, route
            linking += bool(found)
    assert linking >= 30


def test_a_refused_form_keeps_the_way_back_in_its_links():
    tab = Tab(WANTED).open(unescape(ENTRANCE.search(Tab(WANTED).text)[1])).sign_in("nobody")
    assert ways_back(tab.text) == {WANTED}
    assert tab.click("Sign up").sign_up("ann").at == WANTED


def test_a_forgotten_password_ends_signed_in_on_the_wanted_page_in_any_browser(mailoutbox):
    make_user("ann", email="ann@example.org")
    tab = Tab("/accounts/login/?next=/levels/").click("Forgot your password?")
    tab.press("Get a reset link", email="ann@example.org")
    assert tab.at == "/accounts/password/reset/done/?next=%2Flevels%2F"
    other = Tab(link_in(mailoutbox[0])).press("Save and sign in", **NEW_TWICE)
    assert (other.user, other.at) == ("ann", "/levels/")
    assert other.open(link_in(mailoutbox[0])).click("Carry on").at == "/levels/"
    assert ways_back(Tab(link_in(mailoutbox[0])).text) == {"/levels/"}


@pytest.mark.parametrize(
    "target",
    ["https://example.org/", "//example.org", "word", "/a\nb", "http://[", "/" + "x" * 2000],
    ids=lambda target: target[:20],
)
def test_a_way_back_that_is_no_page_of_ours_is_dropped(ann, mailoutbox, target):
    ann.email = "ann@example.org"
    ann.save()
    Tab("/accounts/password/reset/").press("Get a reset link", email=ann.email, next=target)
    assert link_in(mailoutbox[0]).endswith("/")
    assert Tab().press("Sign in", login="ann", password=PASSWORD, next=target).at == "/"


def test_no_spoilers_offers_to_sign_in_and_comes_back(ann, daily):
    replay = f"/games/{finish(ann, daily).pk}/replay/"
    tab = Tab(replay)
    assert "No spoilers" in tab.text
    assert (tab.click("Sign in").sign_in("ann").at, tab.response.status_code) == (replay, 200)


@pytest.fixture
def league(ann):
    return owning.create(ann, "Club")


@pytest.fixture
def invited(league):
    return Tab(f"/leagues/join/{league.invitation}/")


def members(league):
    return sorted(member.username for member in membership.members_of(league))


def test_signing_up_to_join_a_league_joins_it(league, invited):
    assert invited.press("Sign up to join").sign_up("new").at == league.get_absolute_url()
    assert members(league) == ["ann", "new"]
    assert "You are in." in invited.text


def test_signing_in_to_join_a_race_takes_a_seat(ann, bob):
    race = rooms.create(ann.pk, "classic", 5)
    tab = Tab(race.get_absolute_url()).press("Sign in to join").sign_in("bob", "a slip")
    assert tab.sign_in("bob").at == race.get_absolute_url()
    assert race.seats.filter(player=bob).exists()


def test_signing_up_to_play_the_daily_leads_to_its_start_and_shows_no_card(daily):
    link = re.search(r'href="([^"]*)">Sign up to play the daily', Tab("/daily/today/").text)[1]
    tab = Tab(link).sign_up("new")
    assert (tab.at, Game.objects.count()) == ("/daily/today/", 0)


def test_signing_in_to_follow_follows(ann, bob):
    profile = f"/players/{ann.pk}/"
    assert Tab(profile).press("Sign in to follow").sign_in("bob").at == profile
    assert Follow.objects.filter(follower=bob, followed=ann).exists()


@pytest.mark.parametrize("same_browser", [True, False])
def test_a_pending_action_outlasts_a_reset_in_its_own_browser_only(
    league, invited, mailoutbox, same_browser
):
    make_user("bob", email="bob@example.org")
    invitation = invited.at
    invited.press("Sign up to join").click("Sign in").click("Forgot your password?")
    invited.press("Get a reset link", email="bob@example.org")
    tab = (invited if same_browser else Tab()).open(link_in(mailoutbox[0]))
    tab.press("Save and sign in", **NEW_TWICE)
    assert tab.at == (league.get_absolute_url() if same_browser else invitation)
    assert ("bob" in members(league)) is same_browser


def test_a_pending_action_that_is_refused_says_why_to_someone_now_signed_in(league, invited):
    invited.press("Sign up to join")
    owning.revoke_invitation(league)
    assert (invited.sign_up("new").user, members(league)) == ("new", ["ann"])
    assert invited.at.startswith("/leagues/join/")


def test_a_pending_action_is_not_done_for_another_sign_in_or_an_hour_later(league, invited, bob):
    invitation = invited.at
    invited.press("Sign in to join").open(f"/accounts/login/?next={invitation}").sign_in("bob")
    late = Tab(invitation).press("Sign in to join")
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        assert late.sign_in("bob").at == invited.at == invitation
    assert members(league) == ["ann"]


def test_no_link_and_no_other_site_can_set_a_pending_action(league, invited, bob):
    invitation = invited.at
    theirs = Tab(invitation).press("Sign in to join").at
    assert Tab(theirs).sign_in("bob").at == Tab(theirs, bob).at == invitation
    assert Tab(f"{invitation}?account_by=login").at.startswith(invitation)
    forged = Client(enforce_csrf_checks=True)
    assert forged.post(invitation, {"account_by": "login"}).status_code == 403
    assert "pending_action" not in forged.session
    assert not Membership.objects.filter(player=bob).exists()
