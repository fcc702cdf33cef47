import subprocess
import sys
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone
from django.utils.html import escape

from accounts import changes, export
from accounts.invitations.models import GOOD_FOR, Invitation
from accounts.models import User
from leaderboard.leagues import membership, owning
from tests.support.accounts import Tab
from tests.support.clients import signed_in
from tests.support.environment import ROOT, for_subprocess
from tests.support.factories import PASSWORD, finish, make_user

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

LIST = "/admin/invitations/invitation/"
NEWCOMER = {"username": "new", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture(autouse=True)
def _by_invitation(settings):
    settings.SIGNUP = "invite"


@pytest.fixture
def moderator():
    return make_user("mod", is_staff=True)


@pytest.fixture
def invitation(moderator):
    return Invitation.objects.create(made_by=moderator, note="The chess club")


def is_admitted(client):
    status = client.post("/accounts/signup/", NEWCOMER).status_code
    made = User.objects.filter(username="new").exists()
    assert status == (302 if made else 403)
    return made


def test_a_stranger_is_told_why_and_a_member_signs_in(client, ann):
    assert not is_admitted(client)
    assert "By invitation only" in client.get("/accounts/signup/").text
    assert Tab("/accounts/signup/").click("Sign in").sign_in("ann").user == "ann"


def test_the_first_pages_offer_a_stranger_no_sign_up(client, ann, daily):
    shared = f"/shared/{finish(ann, daily).pk}/"
    for page in ("/", "/daily/today/", "/levels/", "/accounts/login/", shared):
        assert "/accounts/signup/" not in client.get(page).text, page
    assert not is_admitted(client)


def test_a_leagues_link_admits_and_joins(ann):
    league = owning.create(ann, "Club")
    tab = Tab(f"/leagues/join/{league.invitation}/").press("Sign up to join").sign_up("new")
    assert (tab.user, tab.at) == ("new", league.get_absolute_url())
    assert membership.members_of(league).count() == 2


def test_one_who_is_banned_needs_the_link_to_sign_up_again(client, invitation):
    client.get(invitation.get_absolute_url())
    client.post("/accounts/signup/", NEWCOMER | {"username": "first"})
    changes.ban(User.objects.get(username="first"))
    assert not is_admitted(client)


def test_moderators_see_who_invited_whom(ann, moderator, invitation):
    Tab(f"/leagues/join/{owning.create(ann, 'Club').invitation}/").press("Sign up to join").sign_up(
        "one"
    )
    Tab(invitation.get_absolute_url()).sign_up("two")
    entries = signed_in(moderator).get("/admin/admin/logentry/").context["cl"].result_list
    assert [(str(each.user), each.object_repr) for each in entries] == [
        ("mod", "two"),
        ("ann", "one"),
    ]


@pytest.mark.parametrize("withdraw", [owning.revoke_invitation, owning.renew_invitation])
def test_a_leagues_link_that_was_opened_and_then_withdrawn_admits_nobody(client, ann, withdraw):
    league = owning.create(ann, "Club")
    client.get(f"/leagues/join/{league.invitation}/")
    withdraw(league)
    assert not is_admitted(client)


@pytest.mark.parametrize("route", ["/leagues/join/{}/", "/invitations/{}/"])
def test_a_mistyped_link_admits_nobody_and_spoils_no_good_one(client, invitation, route):
    wrong = route.format(invitation.token[:-1])
    assert (client.get(wrong).status_code, client.post(wrong).status_code) == (404, 404)
    assert not is_admitted(client)
    client.get(invitation.get_absolute_url())
    client.get(wrong)
    assert is_admitted(client)


def test_a_moderator_makes_a_link_that_leads_to_a_first_game(moderator, daily):
    page = Tab(LIST, moderator).open(f"{LIST}add/")
    until = timezone.now() + timedelta(days=2)
    sent = {"note": "<b>Club", "expires_at_0": f"{until:%Y-%m-%d}", "expires_at_1": "12:00"}
    assert "who it is for" in page.text.lower()
    listed = signed_in(moderator).post(f"{LIST}add/", sent, follow=True).text
    link = f"http://testserver{Invitation.objects.get().get_absolute_url()}"
    assert (link in listed, "<b>Club" in listed) == (True, False)
    for name in ("one", "two"):
        tab = Tab(link).sign_up(name)
        assert (tab.user, "Get all 52 cards home" in tab.text) == (name, True)
    assert Tab(link, moderator).at == "/"


def test_a_link_is_not_made_for_a_time_that_has_passed(moderator):
    sent = {"note": "Club", "expires_at_0": "2020-01-01", "expires_at_1": "12:00"}
    assert "has passed" in signed_in(moderator).post(f"{LIST}add/", sent).text
    assert not Invitation.objects.exists()


def test_a_player_neither_sees_nor_makes_links(ann, invitation):
    for path in (LIST, f"{LIST}add/"):
        assert signed_in(ann).get(path, follow=True).status_code == 403


def withdraw(invitation):
    chosen = {"action": "withdraw", "_selected_action": invitation.pk}
    signed_in(make_user("colleague", is_staff=True)).post(LIST, chosen)


@pytest.mark.parametrize(
    "end",
    [
        withdraw,
        lambda invitation: changes.ban(invitation.made_by),
        lambda invitation: changes.delete(invitation.made_by),
        lambda invitation: User.objects.update(is_staff=False),
    ],
    ids=["withdrawn", "banned", "deleted", "demoted"],
)
def test_a_moderators_link_ends_also_for_those_who_opened_it(client, invitation, end):
    assert client.get(invitation.get_absolute_url()).status_code == 200
    end(invitation)
    assert not is_admitted(client)
    assert Client().get(invitation.get_absolute_url()).status_code == 404


def test_a_link_that_is_withdrawn_on_the_way_in_says_so_once(ann, bob):
    league = owning.create(ann, "Club")
    tab = Tab(f"/leagues/join/{league.invitation}/").press("Sign in")
    owning.revoke_invitation(league)
    refusal = tab.sign_in("bob").response.context["refusal"]
    assert tab.text.count(escape(refusal.message)) == 1


def test_a_moderators_link_expires(client, invitation):
    client.get(invitation.get_absolute_url())
    with time_machine.travel(timezone.now() + GOOD_FOR):
        assert not is_admitted(client)


def test_an_export_lists_a_moderators_links_without_their_secret(invitation):
    text = "".join(export.as_json(invitation.made_by))
    assert (invitation.note in text, invitation.token in text) == (True, False)


def test_an_open_site_takes_the_same_links(settings, invitation):
    settings.SIGNUP = "open"
    assert Tab(invitation.get_absolute_url()).sign_up("new").user == "new"


def test_a_value_that_cannot_be_read_stops_the_start_and_names_itself(tmp_path):
    environment = for_subprocess(CALCULATION_SIGNUP="invites", CALCULATION_DATA_DIR=str(tmp_path))
    command = [sys.executable, "manage.py", "serve"]
    ended = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=120
    )
    assert ended.returncode
    (line,) = ended.stderr.splitlines()
    assert "CALCULATION_SIGNUP must be one of: open, invite." in line
