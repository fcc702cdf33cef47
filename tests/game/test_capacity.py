"""A full process turns newcomers away."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.utils import timezone

from game.models import Game
from game.service import capacity
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, start

SLOW, QUICK = 2 * capacity.SLOW_SECONDS, capacity.SLOW_SECONDS / 2


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(capacity, "time", clock)
    monkeypatch.setattr(capacity, "gauge", capacity.Gauge())
    return clock


def a_window_of(clock, waits):
    for seconds in waits:
        capacity.gauge.note_move(seconds)
    clock.now += capacity.WINDOW_SECONDS + 0.01
    capacity.gauge.note_move(QUICK)


def start_daily(client):
    return client.post("/api/v1/games", {"mode": "daily"}, content_type="application/json")


@pytest.mark.parametrize(
    ("waits", "is_full"),
    [([SLOW] * 60 + [QUICK] * 40, True), ([SLOW] * 40 + [QUICK] * 60, False), ([9] * 20, False)],
)
def test_it_is_full_when_most_of_many_moves_are_slow_and_only_for_a_moment(clock, waits, is_full):
    a_window_of(clock, waits)
    assert capacity.gauge.is_full == is_full
    clock.now += capacity.FULL_FOR_SECONDS
    assert not capacity.gauge.is_full


def test_a_newcomer_is_told_to_come_back_and_loses_no_attempt(clock, daily, ann):
    client = signed_in(ann)
    a_window_of(clock, [SLOW] * 100)
    refused = start_daily(client)
    assert (refused.status_code, refused.json()["code"]) == (503, "full")
    assert (refused["Retry-After"], Game.objects.count()) == ("20", 0)
    clock.now += capacity.FULL_FOR_SECONDS
    assert start_daily(client).status_code == 200


def test_those_at_play_keep_their_place(clock, daily, ann, bob):
    deal = make_deal()
    start(ann, deal)
    finish(bob, deal, 0)
    a_window_of(clock, [SLOW] * 100)
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        assert start_daily(signed_in(bob)).status_code == 503
    assert [start_daily(signed_in(each)).status_code for each in (ann, bob)] == [200, 200]
