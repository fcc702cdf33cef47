import re
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.test import Client

from game.service import limits
from game.service.limits import MessageBudget, Rate, RateLimited, Slots
from tests.support.clients import Visitor, signed_in
from tests.support.environment import ROOT
from tests.support.factories import PASSWORD, make_deal, start
from tests.support.waiting import eventually


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2027, 1, 1, 0, 0, 15, tzinfo=UTC), tick=False) as traveller:
        yield traveller


def test_a_rate_names_its_limit_and_lifts_with_the_next_period(clock):
    rate = Rate("hints", 2, "minute")
    for who in ("ann", "ann", "bob"):
        rate.count(who)
    with pytest.raises(RateLimited, match=r"The limit is 2 hints per minute\. Try again in 45 sec"):
        rate.count("ann")
    clock.shift(timedelta(seconds=45))
    rate.count("ann")


def test_the_manual_states_every_limit_as_the_code_has_it():
    manual = (ROOT / "docs/running/operations.md").read_text()
    for limit in vars(limits).values():
        if isinstance(limit, Rate | Slots):
            period = f" an? {limit.per}" if isinstance(limit, Rate) else r"\b"
            assert re.search(rf"(?i)\| {limit.what}[^|]*\| {limit.most:,}{period}", manual), limit


def test_a_seat_is_freed_by_leaving_or_by_its_process_dying(clock):
    slots = Slots("open sockets per player", 2)
    renewed, released = slots.take("ann"), slots.take("ann")
    with pytest.raises(RateLimited, match="The limit is 2 open sockets"):
        slots.take("ann")
    slots.release(released)
    abandoned = slots.take("ann")
    clock.shift(timedelta(seconds=60))
    slots.renew_all([renewed])
    clock.shift(timedelta(seconds=60))
    assert slots.take("ann") == abandoned


@pytest.mark.parametrize(
    ("address", "network"),
    [("10.0.0.7", "10.0.0.7"), ("::ffff:10.0.0.7", "10.0.0.7"), ("2001:db8::5", "2001:db8::/64")],
)
def test_an_address_is_counted_by_its_subscriber(address, network):
    assert limits.network_of(address) == network


def new_game(client):
    return client.post("/api/v1/games", {"mode": "practice", "number": 1}, "application/json")


def test_new_games_are_limited_per_player_by_the_api_and_the_form_together(clock, ann, bob):
    make_deal()
    client = signed_in(ann)
    assert {new_game(client).status_code for _ in range(limits.NEW_GAMES.most)} == {200}
    refused = new_game(client)
    assert (refused.status_code, refused["Retry-After"]) == (429, "45")
    form = client.post("/games/new/", {"mode": "practice"})
    assert (form.status_code, "60 new games per minute" in form.text) == (429, True)
    assert new_game(signed_in(bob)).status_code == 200


def test_guests_who_drop_their_cookie_meet_the_limit_of_their_address(clock, db, monkeypatch):
    monkeypatch.setattr(limits, "NEW_GAMES", Rate("new games", 1, "minute"))
    make_deal()
    statuses = [new_game(Client()).status_code for _ in range(limits.CROWD + 1)]
    assert statuses == [200] * limits.CROWD + [429]
    assert "20 new games for guests at one address per minute" in new_game(Client()).text


def test_new_leagues_are_limited(clock, ann, monkeypatch):
    monkeypatch.setattr(limits, "LEAGUES", Rate("new leagues", 1, "hour"))
    answers = [signed_in(ann).post("/leagues/new/", {"name": name}) for name in ("One", "Two")]
    assert [answer.status_code for answer in answers] == [302, 429]


def test_a_classroom_behind_one_address_signs_up_and_plays(clock, daily):
    for number in range(40):
        client = Client()
        form = {"username": f"pupil{number}", "password1": PASSWORD, "password2": PASSWORD}
        client.post("/accounts/signup/", form)
        assert client.post("/api/v1/games", {"mode": "daily"}, "application/json").json()["ranked"]


def test_guessing_a_password_is_stopped(clock, client, ann):
    for port in range(1, 11):
        guess = {"login": "ann", "password": "a guess"}
        client.post("/accounts/login/", guess, headers={"Host": f"testserver:{port}"})
    refused = client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert "Too many failed login attempts" in refused.text


def test_sockets_per_player_are_limited(open_socket, ann, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS", Slots("open sockets", 1))
    path = f"/ws/games/{start(ann, make_deal()).pk}/"
    first = open_socket(path, ann)
    first.receive()
    second = open_socket(path, ann)
    assert (second.receive()["code"], second.close_code()) == ("rate_limited", 4429)
    first.close()
    eventually(lambda: open_socket(path, ann).receive()["type"] == "state")


def test_a_flood_of_messages_is_refused_by_name(open_socket, ann, monkeypatch):
    monkeypatch.setattr(MessageBudget, "BURST", 3)
    monkeypatch.setattr(MessageBudget, "PER_SECOND", 0)
    socket = open_socket(f"/ws/games/{start(ann, make_deal()).pk}/", ann)
    socket.play(socket.receive(), ["sa"] * 3)
    assert "messages per second" in socket.ask(type="move", v=3, move="sa")["message"]


def test_hints_are_limited_and_a_refused_one_is_free(open_socket, ann, monkeypatch):
    monkeypatch.setattr(limits, "HINTS", Rate("hints", 0, "minute"))
    socket = open_socket(f"/ws/games/{start(ann, make_deal()).pk}/", ann)
    socket.receive()
    assert "0 hints per minute" in socket.ask(type="hint", v=0)["message"]
    assert socket.ask(type="sync")["hints"] == 0


def test_a_large_or_deep_body_is_refused_by_name(site):
    visitor = Visitor(site)
    for body in (b" " * 70_000, iter([b" " * 35_000] * 2)):
        large = visitor.post("/api/v1/games", content=body)
        assert (large.status_code, large.json()["code"]) == (413, "too_large")
    assert visitor.post("/api/v1/games", content=b"[" * 9 + b"]" * 9).json()["code"] == "too_deep"
