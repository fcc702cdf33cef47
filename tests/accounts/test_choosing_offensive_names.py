"""Where the check for offensive words applies, and that a stored name locks nobody out."""

import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from accounts.forms import clean_free_name
from accounts.models import User
from leaderboard.leagues import owning
from leaderboard.leagues.models import League
from tests.support.accounts import NEW_PASSWORD, NEW_TWICE, Tab, ask_for_reset, link_in
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, make_user
from tests.support.oidc import running_provider

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

RUDE = "Sh1tHead"
REFUSAL = "That name could offend other players, so please choose another."


def errors(response):
    return response.context["form"].errors


def test_signing_up():
    response = Client().post("/accounts/signup/", {"username": RUDE, "password1": PASSWORD})
    assert errors(response) == {"username": [REFUSAL]}
    assert not User.objects.exists()


def test_renaming(ann):
    response = signed_in(ann).post(reverse("account_rename"), {"username": RUDE})
    assert errors(response) == {"username": [REFUSAL]}


def test_a_providers_suggestion_is_dropped_and_cannot_be_typed(settings, monkeypatch):
    with running_provider(monkeypatch) as provider:
        provider.configure(settings, monkeypatch)
        provider.add_user("7", preferred_username=RUDE)
        tab = provider.sign_in(Tab(), "7")
        assert RUDE not in tab.response.text
        assert errors(tab.press("Sign up", username=RUDE).response) == {"username": [REFUSAL]}
        assert tab.press("Sign up", username="Cleo").user == "Cleo"


def test_making_a_bot():
    with pytest.raises(CommandError, match=REFUSAL):
        call_command("bot", RUDE)


@pytest.mark.parametrize("route", ["new_league", "new_tournament"])
def test_making_a_league_or_a_tournament(ann, route):
    assert errors(signed_in(ann).post(reverse(route), {"name": RUDE}))["name"] == [REFUSAL]


def test_a_league_keeps_a_stored_name_but_takes_no_other_like_it(ann):
    page = reverse("league_settings", args=[owning.create(ann, RUDE).pk])
    assert signed_in(ann).post(page, {"name": RUDE}).status_code == 302
    assert errors(signed_in(ann).post(page, {"name": f"{RUDE} 2"})) == {"name": [REFUSAL]}


@pytest.mark.parametrize(
    ("owner", "league"), [("Cleo", "Cleo\u2019s league"), (RUDE, "Our league")]
)
def test_one_tap_starts_a_league_whatever_the_owners_name(owner, league):
    player = make_user(owner)
    form = BeautifulSoup(render_to_string("leagues/_start.html", {"user": player}), "html.parser")
    fields = {each["name"]: each["value"] for each in form("input")}
    signed_in(player).post(form.form["action"], fields)
    assert League.objects.get().name == league


def test_a_stored_name_signs_in_and_can_be_kept():
    make_user(RUDE).full_clean()
    client = Client()
    assert client.post("/accounts/login/", {"login": RUDE, "password": PASSWORD}).status_code == 302
    assert client.post(reverse("account_rename"), {"username": RUDE}).status_code == 302


def test_a_stored_name_resets_its_password(mailoutbox):
    player = make_user(RUDE, email="rude@example.org")
    ask_for_reset("rude@example.org")
    Tab(link_in(mailoutbox[0])).press("Save and sign in", **NEW_TWICE)
    player.refresh_from_db()
    assert player.check_password(NEW_PASSWORD)


def test_only_a_vouched_name_skips_the_check(ann):
    assert clean_free_name(RUDE, ann, vouched=True) == RUDE
    with pytest.raises(ValidationError, match=REFUSAL):
        clean_free_name(RUDE, ann)
    with pytest.raises(ValidationError, match="reserved"):
        clean_free_name("admin", ann, vouched=True)
