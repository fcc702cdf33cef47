"""Upkeep of open sockets: their sessions and their seats."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts.models import User
from game.realtime import background, identity, socket_limit, sockets
from game.service.viewer import Viewer
from tests.support.clients import session_of
from tests.support.factories import make_deal, start
from tests.support.waiting import eventually

# None of these sends word, as if Redis had lost it.
ENDINGS = {
    "sign-out": lambda user, key: Session.objects.filter(pk=key).delete(),
    "expiry": lambda user, key: Session.objects.filter(pk=key).update(
        expire_date=timezone.now() - timedelta(seconds=1)
    ),
    "ban": lambda user, key: User.objects.filter(pk=user.pk).update(is_active=False),
    "password": lambda user, key: User.objects.filter(pk=user.pk).update(password="another"),
}


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(background, "PAUSE_SECONDS", 0.05)
    for each in (sockets._session_checks, socket_limit._renewals):
        monkeypatch.setattr(each, "seconds", 0)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_silent_socket_ends_though_the_word_was_lost(hurried, open_socket, ann, bob, ending):
    path, key = f"/ws/games/{start(ann, make_deal()).pk}/", session_of(ann)
    ending_one, other = open_socket(path, session=key), open_socket(path, bob)
    assert ending_one.receive()["type"] == other.receive()["type"] == "state"
    ENDINGS[ending](ann, key)
    assert ending_one.close_code() == 4401
    assert other.ask(type="sync")["type"] == "state"


def test_two_queries_vouch_for_accounts_guests_and_strangers_but_no_impostor(
    ann, bob, django_assert_num_queries
):
    make_deal()
    (client := Client()).post("/api/v1/games", {"mode": "practice"}, "application/json")
    guests, anns = client.cookies["sessionid"].value, session_of(ann)
    true = {(key, identity.in_session(key).viewer) for key in (guests, anns, session_of(bob), "")}
    false = {(anns, Viewer(bob.pk)), (anns, Viewer()), (guests, Viewer(guest="another"))}
    with django_assert_num_queries(2):
        assert identity.unchanged(true | false) == true


def test_a_seat_is_renewed_while_its_socket_is_open(hurried, open_socket, ann):
    socket = open_socket(f"/ws/games/{start(ann, make_deal()).pk}/", ann)
    socket.receive()
    cache.clear()
    assert (
        len(eventually(lambda: cache.get_many(f"seat:user.{ann.pk}:{n}" for n in range(30)))) == 1
    )
