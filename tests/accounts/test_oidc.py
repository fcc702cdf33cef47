import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.test import Client

from accounts import changes, export
from accounts.forms import NameForm
from accounts.models import User
from config.env.services import provider_settings
from game.models import Game
from leaderboard.leagues import membership, owning
from tests.support.accounts import (
    NEW_PASSWORD,
    NEW_TWICE,
    Tab,
    a_while_later,
    ask_for_reset,
    link_in,
)
from tests.support.factories import PASSWORD, make_deal, make_user
from tests.support.oidc import running_provider
from tests.support.services import free_port

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

NAME_PAGE = "/accounts/oidc/signup/"
LINKING = "/accounts/oidc/"


@pytest.fixture
def provider(settings, monkeypatch):
    with running_provider(monkeypatch) as running:
        running.configure(settings, monkeypatch)
        yield running


@pytest.fixture
def cleo(provider):
    """A tab that is signed in to an account with no password."""
    provider.add_user("7", preferred_username="cleo", name="Cleo Private")
    return provider.sign_in(Tab(), "7").press("Sign up")


def test_a_first_sign_in_asks_for_a_name_and_later_ones_do_not(provider):
    provider.add_user("7", given_name="Cleo", email="Cleo@example.org", email_verified=True)
    tab = provider.sign_in(Tab("/accounts/signup/?next=/levels/"), "7")
    assert (tab.at, User.objects.exists()) == (NAME_PAGE, False)
    assert (tab.press("Sign up").user, tab.at) == ("Cleo", "/levels/")
    address = EmailAddress.objects.get()
    assert (address.email, address.verified) == ("cleo@example.org", True)
    assert not address.user.has_usable_password()
    again = provider.sign_in(Tab("/accounts/login/?next=/archive/"), "7")
    assert (again.user, again.at) == ("Cleo", "/archive/")


def test_the_way_there_has_pkce_and_the_way_back_stays_on_this_site(provider, cleo):
    tab = Tab().press("Continue with", next="https://elsewhere.example/")
    assert "code_challenge_method=S256" in tab.response["Refresh"]
    assert tab.open(provider.answer(tab, sub="7")).at == "/"


def test_a_guests_games_come_along(provider, daily):
    make_deal(grade=1)
    tab = Tab("/").press("Play").open("/accounts/signup/")
    provider.sign_in(tab, "7").press("Sign up", username="cleo")
    assert Game.objects.get().player.username == "cleo"


@pytest.mark.parametrize("confirmed_here", [True, False])
def test_the_same_address_never_leads_into_an_account(provider, confirmed_here):
    ann = make_user("ann", email="ann@example.org")
    EmailAddress.objects.create(user=ann, email=ann.email, verified=confirmed_here, primary=True)
    provider.add_user("7", email=ann.email, email_verified=True)
    tab = provider.sign_in(Tab(), "7")
    assert (tab.at, tab.user) == (NAME_PAGE, "")
    assert tab.press("Sign up", username="other").user == "other"
    assert SocialAccount.objects.get().user != ann
    confirmed = EmailAddress.objects.get(verified=True)
    assert confirmed.user.username == ("ann" if confirmed_here else "other")
    assert Tab().sign_in("ann").user == "ann"


@pytest.mark.parametrize(
    ("vouched", "typed"), [(False, "a@example.org"), (True, "b@example.org"), (True, "")]
)
def test_an_address_is_the_one_typed_and_confirmed_only_if_vouched_for(provider, vouched, typed):
    provider.add_user("7", email="a@example.org", email_verified=vouched)
    provider.sign_in(Tab(), "7").press("Sign up", username="cleo", email=typed)
    assert User.objects.get().email == typed
    stored = list(EmailAddress.objects.values_list("email", "verified"))
    assert stored == ([(typed, False)] if typed else [])


@pytest.mark.parametrize(
    ("name", "reason"),
    [("ADMlN", "reserved"), ("ANN", "taken"), ("a\u202eb", "direction"), ("<b>", "cannot contain")],
)
def test_the_providers_name_is_held_to_the_rules(provider, ann, name, reason):
    provider.add_user("7", preferred_username=name)
    tab = provider.sign_in(Tab(), "7").press("Sign up")
    assert (tab.user, reason in tab.text, "<b>" in tab.text) == ("", True, False)
    assert tab.press("Sign up", username="игрок 2").user == "игрок 2"


def test_an_address_is_not_offered_as_a_public_name(provider):
    provider.add_user("7", preferred_username="cleo@example.org")
    assert "cleo" not in provider.sign_in(Tab(), "7").text


def test_two_browsers_make_one_account_of_one_identity(provider):
    first, second = (provider.sign_in(Tab(), "7") for _ in range(2))
    first.press("Sign up", username="cleo")
    assert "signed up elsewhere" in second.press("Sign up", username="twin").text
    assert (provider.sign_in(second, "7").user, User.objects.count()) == ("cleo", 1)


def test_a_name_taken_at_the_last_moment_can_be_chosen_again(provider, ann, monkeypatch):
    monkeypatch.setattr(NameForm, "clean_username", lambda form: form.cleaned_data["username"])
    tab = provider.sign_in(Tab(), "7").press("Sign up", username="ann")
    assert ("taken a moment ago" in tab.text, tab.user) == (True, "")
    assert provider.sign_in(tab, "7").press("Sign up", username="cleo").user == "cleo"


def test_it_is_renamed_exported_and_deleted_without_a_password(provider, cleo):
    cleo.open("/accounts/name/").press("Change name", username="Cléo")
    assert provider.sign_in(Tab(), "7").user == "Cléo"

    text = "".join(export.as_json(User.objects.get()))
    (identity,) = json.loads(text)["linked_sign_ins"]
    assert (identity["issuer"].rstrip("/"), identity["subject"]) == (provider.url, "7")
    assert ("Private" in text, SocialToken.objects.exists()) == (False, False)

    cleo.open("/accounts/delete/")
    assert "not your username" in cleo.press("Delete for good", username="cleo").text
    assert "are deleted" in cleo.press("Delete for good", username="cléo").text
    assert (User.objects.exists(), SocialAccount.objects.exists()) == (False, False)
    assert provider.sign_in(Tab(), "7").at == NAME_PAGE


def test_a_name_does_not_delete_an_account_that_has_a_password(ann):
    Tab("/accounts/delete/", ann).press("Delete for good", username="ann")
    assert User.objects.exists()


def test_a_ban_holds_until_it_is_lifted(provider, cleo):
    changes.ban(User.objects.get())
    tab = provider.sign_in(Tab(), "7")
    assert (tab.user, cleo.user, "account is closed" in tab.text) == ("", "", True)
    changes.lift_ban(User.objects.get())
    assert provider.sign_in(Tab(), "7").user == "cleo"


def test_by_invitation_it_signs_members_in_and_only_the_invited_up(provider, cleo, settings):
    settings.SIGNUP = "invite"
    assert provider.sign_in(Tab(), "7").user == "cleo"
    stranger = provider.sign_in(Tab(), "8")
    assert "By invitation only" in stranger.text
    assert stranger.open(NAME_PAGE).at == "/accounts/login/"

    league = owning.create(User.objects.get(), "Club")
    link = f"/leagues/join/{league.invitation}/"
    friend, late = (provider.sign_in(Tab(link).press("Sign up to join"), each) for each in "89")
    assert friend.press("Sign up", username="dan").at == league.get_absolute_url()
    assert membership.members_of(league).count() == 2
    owning.revoke_invitation(league)
    sent = {"username": "eve", "csrfmiddlewaretoken": late.client.cookies["csrftoken"].value}
    assert late.client.post(NAME_PAGE, sent, follow=True).status_code == 403
    assert User.objects.count() == 2


def test_an_account_is_linked_and_unlinked_with_its_password(provider, ann):
    tab = Tab("/accounts/", ann).click("Club ID")
    assert "not your password" in tab.press("Link", password="wrong").text
    assert "You can now" in provider.sign_in(tab, "7", "Link", password=PASSWORD).text
    assert provider.sign_in(Tab(), "7").user == "ann"
    tab.open(LINKING).press("Unlink", password=PASSWORD)
    assert provider.sign_in(Tab(), "7").at == NAME_PAGE


def test_no_field_turns_a_sign_in_into_a_link(provider, ann):
    client = Client()
    client.force_login(ann)
    assert client.post("/accounts/oidc/start/?process=connect", {"process": "connect"}).url == "/"


def test_another_players_identity_is_not_taken_over(provider, cleo, ann):
    tab = provider.sign_in(Tab(LINKING, ann), "7", "Link", password=PASSWORD)
    assert ("belongs to another player" in tab.text, tab.user) == (True, "ann")
    assert SocialAccount.objects.get().user.username == "cleo"


def test_signing_out_midway_links_nothing(provider, ann):
    tab = Tab(LINKING, ann).press("Link", password=PASSWORD)
    answer = provider.answer(tab, sub="7")
    tab.open("/accounts/").press("Sign out").open(answer)
    assert (tab.user, SocialAccount.objects.exists()) == ("", False)


def test_the_only_way_in_is_not_unlinked_before_a_password_is_chosen(cleo):
    assert "Unlink" not in cleo.open(LINKING).text
    cleo.click("choose one").press("Save password", **NEW_TWICE)
    cleo.open(LINKING).press("Unlink", password=NEW_PASSWORD)
    assert not SocialAccount.objects.exists()
    assert Tab().sign_in("cleo", NEW_PASSWORD).user == "cleo"


@pytest.mark.parametrize("page", ["email/", "email/?remove", "password/set/", "tokens/", "delete/"])
def test_without_a_password_a_browser_left_signed_in_changes_nothing(cleo, page):
    before = list(User.objects.values())
    typed = {"email": "a@example.org", "name": "Mine", "username": "cleo"} | NEW_TWICE
    sent = typed | {"csrfmiddlewaretoken": cleo.client.cookies["csrftoken"].value}
    with a_while_later():
        assert "Is it you?" in cleo.client.post(f"/accounts/{page}", sent, follow=True).text
    assert (list(User.objects.values()), User.objects.get().tokens.count()) == (before, 0)


def test_the_provider_says_whether_it_is_them(provider, cleo):
    provider.sign_in(Tab(), "8").press("Sign up", username="dan")
    with a_while_later():
        cleo.open("/accounts/email/").click("Enter a new address")
        for stranger in "89":
            assert "not the Club ID account" in provider.sign_in(cleo, stranger).text
        cleo.press("Continue with")
        assert "prompt=login" in cleo.response["Refresh"]
        cleo.open(provider.answer(cleo, sub="7")).press("Save address", email="c@example.org")
    assert User.objects.get(username=cleo.user).email == "c@example.org"


def test_a_session_that_was_left_open_at_the_provider_proves_nothing(provider, cleo):
    provider.add_user("7", auth_time=int(time.time()) - 3600)
    tab = provider.sign_in(Tab(), "7").open("/accounts/password/set/")
    assert (tab.user, "Is it you?" in tab.text) == ("cleo", True)
    assert "did not ask who you are" in provider.sign_in(tab, "7").text


@pytest.mark.parametrize("had_password", [True, False])
def test_a_reset_ends_a_link_that_the_old_password_could_have_made(
    provider, cleo, mailoutbox, had_password
):
    if had_password:
        cleo.open("/accounts/password/set/").press("Save password", **NEW_TWICE)
    User.objects.update(email="c@example.org")
    ask_for_reset("c@example.org")
    tab = Tab(link_in(mailoutbox[0]))
    assert ("unlinks Club ID" in tab.text) == had_password
    tab.press("Save and sign in", **NEW_TWICE)
    assert provider.sign_in(Tab(), "7").user == ("" if had_password else "cleo")


@pytest.mark.parametrize("tenant", ["its own", "another", None])
def test_an_issuer_of_many_tenants_is_held_to_the_one_in_the_token(
    provider, settings, caplog, tenant
):
    """As Microsoft's /common describes itself. The port stands for the tenant here."""
    host, _, port = provider.url.rpartition(":")
    app = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APP"]
    app["settings"]["openid_configuration_overrides"] = {"issuer": f"{host}:{{tenantid}}"}
    provider.add_user("7", tid=port if tenant == "its own" else tenant)
    is_taken = provider.sign_in(Tab(), "7").at == NAME_PAGE
    assert (is_taken, "Invalid issuer" in caplog.text) == (tenant == "its own", not is_taken)


def test_another_providers_user_of_the_same_number_is_a_stranger(cleo, settings, monkeypatch):
    with running_provider(monkeypatch) as other:
        other.configure(settings, monkeypatch)
        assert other.sign_in(Tab(), "7").at == NAME_PAGE


def test_an_answer_counts_once_and_only_in_the_browser_that_asked(provider, cleo):
    tab = Tab().press("Continue with")
    answer = provider.answer(tab, sub="7")
    other = Tab().open(answer)
    assert (other.user, "was not finished" in other.text) == ("", True)
    assert tab.open(answer).user == "cleo"
    assert (tab.open(answer).at, tab.user) == ("/", "cleo")


def test_saying_no_leads_back_to_the_sign_in_page(provider):
    tab = Tab("/accounts/login/?next=/levels/").press("Continue with")
    state = tab.response["Refresh"].partition("state=")[2].partition("&")[0]
    # This provider leaves the state out of a refusal, which the standard asks for.
    tab.open(f"{provider.answer(tab, action='deny')}&state={state}")
    assert (tab.at, "was not finished" in tab.text) == ("/accounts/login/?next=/levels/", True)


def test_a_wrong_secret_is_logged_by_its_cause(provider, settings, monkeypatch, caplog):
    provider.configure(settings, monkeypatch, CALCULATION_OIDC_CLIENT_SECRET="hunter2")
    assert "Club ID failed" in provider.sign_in(Tab(), "7").text
    assert ("invalid_client" in caplog.text, "hunter2" in caplog.text) == (True, False)


@pytest.mark.parametrize("fault", ["down", "wrong path"])
def test_passwords_work_without_the_provider(provider, settings, monkeypatch, ann, fault):
    url = f"http://127.0.0.1:{free_port()}" if fault == "down" else f"{provider.url}/nothing"
    provider.configure(settings, monkeypatch, CALCULATION_OIDC_URL=url)
    tab = Tab().press("Continue with")
    assert "Club ID failed" in tab.text
    assert tab.sign_in("ann").user == "ann"


@pytest.mark.django_db(transaction=True)
def test_a_silent_provider_holds_half_of_the_page_threads(provider, settings, monkeypatch):
    def start():
        try:
            return Client().post("/accounts/oidc/start/").status_code
        finally:
            connection.close()

    half, settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = settings.PAGE_THREADS // 2, 60
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor(half) as pool:
        silent.settimeout(60)
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        provider.configure(settings, monkeypatch, CALCULATION_OIDC_URL=url)
        waiting = [pool.submit(start) for _ in range(half)]
        with ExitStack() as held:
            for _ in waiting:
                held.enter_context(silent.accept()[0])
            assert Client().post("/accounts/oidc/start/").status_code == 503
        assert [each.result() for each in waiting] == [302] * half


def test_without_a_provider_nothing_of_it_shows(ann, client):
    assert "Continue with" not in Tab().text + Tab("/accounts/signup/").text
    assert client.post("/accounts/oidc/start/").status_code == 404
    for path in ("", "callback/", "signup/"):
        assert client.get(LINKING + path).status_code == 404


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CLIENT_ID", ""),
        ("CLIENT_SECRET", " "),
        ("URL", ""),
        ("URL", "id.example.org"),
        ("URL", "http://id.example.org"),
        ("URL", "https://id.example.org:port"),
    ],
)
def test_a_setting_that_is_missing_or_unreadable_is_named(monkeypatch, name, value):
    whole = {"URL": "https://id.example.org/", "CLIENT_ID": "id", "CLIENT_SECRET": "secret"}
    for each, text in (whole | {name: value}).items():
        monkeypatch.setenv(f"CALCULATION_OIDC_{each}", text)
    with pytest.raises(ImproperlyConfigured, match=f"CALCULATION_OIDC_{name}"):
        provider_settings(production=True)
