import io
import re
from datetime import timedelta

import httpx
import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.core import serializers
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts import changes
from accounts.models import User
from accounts.tokens import bearers
from accounts.tokens.models import Token
from config.ops.logs import redact
from game.models import Game
from game.realtime import identity, sockets
from game.service import limits
from tests.support.accounts import NEW_TWICE, Tab, a_while_later, ask_for_reset, exported, link_in
from tests.support.clients import Socket, Visitor, bearing, program, session_of, signed_in
from tests.support.factories import PASSWORD, finish, make_deal, make_house_game, make_user, start
from tests.support.forms import form_on
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

PAGE = "/accounts/tokens/"
BOARD = "/ws/boards/daily/today/"


@pytest.fixture
def token(ann):
    return bearers.issue(ann, "Laptop")


def secrets_in(text):
    return re.findall(r"calc_\w{40}", text)


def whose(token):
    answer = program(token).get("/api/v1/players/me").json()
    return answer.get("player") or answer["code"]


def start_daily(client):
    return client.post("/api/v1/games", {"mode": "daily"}, "application/json")


def command(*arguments):
    call_command("token", *arguments, stdout=(printed := io.StringIO()))
    return printed.getvalue()


def test_a_token_is_shown_once_and_stored_only_as_a_digest(ann):
    tab = Tab("/accounts/", ann).click("Tokens").press("Make a token", name="<b>Mine</b>")
    [secret] = secrets_in(tab.text)
    assert "no-store" in tab.response["Cache-Control"]
    assert "&lt;b&gt;Mine" in tab.text
    assert "never used" in tab.text
    assert whose(secret) == "ann"
    assert secrets_in(tab.open(PAGE).text) == []
    assert "never used" not in tab.text

    stored = serializers.serialize("json", Token.objects.all())
    stored += str([each.get_decoded() for each in Session.objects.all()])
    data = exported(ann)
    assert secret[5:] not in stored + str(data) + redact(f"Bearer {secret}")
    assert [set(each) for each in data["tokens"]] == [{"label", "created_at", "used_at"}]


def test_a_second_press_shows_the_same_token(ann):
    client = signed_in(ann)
    form = form_on(client, PAGE)
    first, second = (secrets_in(form.send(client, True, name="Mine").text) for _ in range(2))
    assert first == second
    assert (whose(first[0]), Token.objects.count()) == ("ann", 1)


def test_whoever_signs_in_next_is_not_shown_it(ann, bob):
    client = signed_in(ann)
    form_on(client, PAGE).send(client, name="Mine")
    client.force_login(bob)
    assert secrets_in(client.get(PAGE).text) == []


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "a\u202eb", "a\0b", "\u0958" * 40])
def test_a_bad_label_is_refused(ann, name):
    assert "errorlist" in Tab(PAGE, ann).press("Make a token", name=name).text
    assert not Token.objects.exists()


def test_an_account_has_a_bounded_number_of_tokens(ann):
    for _ in range(bearers.MOST_TOKENS):
        command("ann")
    assert "Revoke one first" in Tab(PAGE, ann).press("Make a token", name="More").text
    with pytest.raises(CommandError, match="Revoke one first"):
        command("ann")


def test_only_its_owner_revokes_a_token(ann, bob, token):
    signed_in(bob).post(f"{PAGE}{Token.objects.get().pk}/revoke/")
    assert signed_in(bob).post(f"{PAGE}{10**30}/revoke/").status_code == 302
    assert whose(token) == "ann"
    newer = bearers.issue(ann, "Newer")
    Tab(PAGE, ann).press("Revoke")
    assert (whose(token), whose(newer)) == ("ann", "bad_token")


def test_a_token_plays_its_owners_one_attempt_without_cookies(ann, daily, token):
    client = program(token)
    state = start_daily(client).json()
    resign = {"type": "move", "v": 0, "move": "resign"}
    ended = client.post(f"/api/v1/games/{state['game']}/messages", resign, "application/json")
    assert (ended.json()["status"], state["ranked"]) == ("resigned", True)
    assert start_daily(signed_in(ann)).json()["game"] == state["game"]
    assert not client.cookies


@pytest.mark.parametrize("wrong", ["", "calc_" + "a" * 40, "é \0", "a" * 5000])
def test_a_wrong_token_is_no_guest_and_no_session(ann, daily, wrong):
    client = program(wrong)
    client.force_login(ann)
    for answer in (start_daily(client), client.get("/api/v1/leaderboards/all")):
        assert (answer.status_code, answer.json()["code"]) == (401, "bad_token")
        assert answer["WWW-Authenticate"] == "Bearer"
    assert not Game.objects.exists()


def test_a_token_counts_before_a_cookie_and_another_scheme_not_at_all(bob, daily, token):
    client = program(token)
    client.force_login(bob)
    assert client.get("/api/v1/players/me").json()["player"] == "ann"
    client.defaults["HTTP_AUTHORIZATION"] = "Basic YTpi"
    assert client.get("/api/v1/players/me").json()["player"] == "bob"
    assert start_daily(client).json()["code"] == "csrf"


def test_a_token_is_held_to_the_guards(ann, bob, daily, token):
    theirs, client = f"/api/v1/games/{finish(bob, daily).pk}", program(token)
    assert client.get(f"{theirs}/replay").json()["code"] == "deal_guarded"
    finish(ann, daily, 0)
    assert client.get(f"{theirs}/replay").json()["deal"] == daily.cards
    move = client.post(f"{theirs}/messages", {"type": "hint", "v": 0}, "application/json")
    assert move.json()["code"] == "not_your_game"


@time_machine.travel(timezone.now(), tick=False)
def test_all_tokens_and_sessions_of_an_account_share_its_limits(ann, daily, token):
    clients = [program(token), program(bearers.issue(ann, "Other")), signed_in(ann)]
    for turn in range(limits.NEW_GAMES.most):
        assert start_daily(clients[turn % 3]).status_code == 200
    assert [start_daily(each).status_code for each in clients] == [429] * 3


def test_a_token_opens_no_page_and_changes_no_account():
    world = World()
    client, before = signed_in(world.me), list(User.objects.values())
    client.logout()
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {bearers.issue(world.me, 'Mine')}"
    for page in ("", "name/", "delete/", "export/", "email/", "tokens/", "password/change/"):
        form = {"username": "other", "password": PASSWORD, "name": "More", "email": "a@example.org"}
        assert client.post(f"/accounts/{page}", form).url.startswith("/accounts/login/")
    for address in world.addresses().values():
        client.post(address, {"watchable": "off"})
    assert (list(User.objects.values()), world.me.tokens.count()) == (before, 2)


def test_use_is_noted_with_one_write_an_hour(token, django_assert_num_queries):
    bearers.holder_of(token)
    with django_assert_num_queries(1):
        bearers.holder_of(token)
    with time_machine.travel(later := timezone.now() + timedelta(hours=2), tick=False):
        bearers.holder_of(token)
    assert Token.objects.get().used_at == later


def test_a_rename_keeps_a_token_and_a_lifted_ban_does_not_bring_it_back(ann, token):
    changes.rename(ann, "anna")
    assert whose(token) == "anna"
    changes.ban(ann)
    with pytest.raises(CommandError, match="banned"):
        command("anna")
    changes.lift_ban(ann)
    assert whose(token) == "bad_token"


def test_a_new_password_revokes_every_token(mailoutbox):
    ann = make_user("ann", email="ann@example.org")
    token = bearers.issue(ann, "Before the change")
    Tab("/accounts/password/change/", ann).press("password", oldpassword=PASSWORD, **NEW_TWICE)
    assert whose(token) == "bad_token"
    token = bearers.issue(ann, "Before the reset")
    ask_for_reset(ann.email)
    Tab(link_in(mailoutbox[-1])).press("Save", **NEW_TWICE)
    assert whose(token) == "bad_token"


def test_so_does_one_from_the_admin_or_a_command(monkeypatch):
    keeper = make_user("keeper", is_staff=True)
    token = bearers.issue(keeper, "Before the admin's page")
    twice = dict.fromkeys(["new_password1", "new_password2"], "another one again")
    signed_in(keeper).post("/admin/password_change/", {"old_password": PASSWORD} | twice)
    assert whose(token) == "bad_token"
    token = bearers.issue(keeper, "Before the command")
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
    call_command("changepassword", "keeper")
    assert whose(token) == "bad_token"


def test_a_stronger_hash_of_the_same_password_revokes_none(ann, token, settings):
    stronger = "django.contrib.auth.hashers.ScryptPasswordHasher"
    settings.PASSWORD_HASHERS = [stronger, *settings.PASSWORD_HASHERS]
    Tab().sign_in("ann")
    assert (User.objects.get().password[:6], whose(token)) == ("scrypt", "ann")


def test_a_browser_that_was_left_signed_in_makes_none_without_the_password(ann):
    tab = Tab(PAGE, ann)
    form = form_on(tab.client, PAGE)
    with a_while_later():
        assert form.send(tab.client, name="Mine").url.startswith("/accounts/reauthenticate/")
        tab.open(PAGE).click("Make a token")
        assert "not your password" in tab.press("Go on", password="a guess").text
        assert not Token.objects.exists()
        tab.press("Go on", password=PASSWORD).press("Make a token", name="Mine")
    assert Token.objects.exists()


def test_the_command_prints_a_token_alone_or_revokes_all(ann):
    [printed] = command("ANN").splitlines()
    assert whose(printed) == "ann"
    assert command("ann", "--revoke") == "Revoked 1 token of ann.\n"
    assert whose(printed) == "bad_token"
    for name in ("nobody", make_house_game(make_deal()).player.username):
        with pytest.raises(CommandError, match="No player or bot account"):
            command(name)


def test_a_token_plays_over_a_socket_under_the_same_guards(open_socket, ann, bob, daily, token):
    guarded = open_socket(f"/ws/games/{start(bob, daily).pk}/", bob, token=token)
    assert (guarded.receive()["code"], guarded.close_code()) == ("deal_guarded", 4403)
    socket = open_socket(f"/ws/games/{start(ann, daily).pk}/", token=token)
    assert socket.play(socket.receive(), daily.solution)["status"] == "won"


@pytest.mark.parametrize("wrong", ["", "calc_nonsense"])
def test_a_socket_with_a_wrong_token_is_closed(open_socket, ann, daily, wrong):
    socket = open_socket(BOARD, ann, token=wrong)
    assert (socket.receive()["code"], socket.close_code()) == ("bad_token", 4401)


@pytest.fixture
def no_polling(monkeypatch):
    monkeypatch.setattr(sockets, "TOKEN_RECHECK_SECONDS", 10**6)


def test_revoking_closes_that_tokens_sockets_and_no_others(open_socket, ann, daily, no_polling):
    table = f"/ws/games/{start(ann, daily).pk}/"
    kept, revoked = bearers.issue(ann, "Kept"), bearers.issue(ann, "Revoked")
    staying = [open_socket(table, token=kept), open_socket(table, session=session_of(ann))]
    going = [open_socket(path, token=revoked) for path in (table, BOARD)]
    for socket in staying + going:
        socket.receive()
    Tab(PAGE, ann).press("Revoke").open("/accounts/").press("Sign out")
    assert [socket.close_code() for socket in going] == [4401, 4401]
    assert [socket.ask(type="sync")["type"] for socket in staying] == ["state", "state"]


@pytest.mark.parametrize("end", [changes.ban, changes.delete])
def test_a_ban_or_a_deletion_closes_them(open_socket, ann, daily, token, no_polling, end):
    socket = open_socket(BOARD, token=token)
    socket.receive()
    end(ann)
    assert (socket.close_code(), Token.objects.count()) == (4401, 0)


def test_a_silent_socket_is_closed_even_if_the_news_is_lost(open_socket, daily, token, monkeypatch):
    monkeypatch.setattr(sockets, "TOKEN_RECHECK_SECONDS", 0.05)
    monkeypatch.setattr(identity, "announce", lambda group, event: None)
    socket = open_socket(BOARD, token=token)
    socket.receive()
    command("ann", "--revoke")
    assert (socket.receive()["code"], socket.close_code()) == ("bad_token", 4401)


def test_revoking_or_banning_in_one_process_closes_sockets_in_another(stack):
    stack.seed()
    here, there = stack.serve().url, stack.serve().url
    browser = Visitor(here).sign_up("ann")
    ban = "from accounts.changes import ban; ban(User.objects.named('ann'))"
    for end in (lambda: browser.post(f"{PAGE}1/revoke/"), lambda: stack.run("shell", "-c", ban)):
        token = stack.run("token", "ann").stdout.decode().strip()
        socket = Socket(there, BOARD, token=token)
        assert socket.receive()["type"] == "board"
        end()
        assert socket.close_code() == 4401
        answer = httpx.get(f"{there}/api/v1/players/me", headers=bearing(token), trust_env=False)
        assert answer.status_code == 401
