"""The time shown leaves out long pauses."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from game import modes, play
from game.models import Game
from game.realtime import protocol
from game.service.viewer import Viewer
from tests.support.clients import signed_in
from tests.support.factories import make_deal, play_moves, start

MINUTE_MS = 60_000


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def play_with_pauses(game, clock, minutes):
    """One move of the winning line after each pause."""
    for pause in minutes:
        clock.shift(timedelta(minutes=pause))
        game = play_moves(game, [game.deal.solution[game.v]])
    return game


def test_three_hours_away_count_as_five_minutes_wherever_time_is_shown(clock, ann):
    deal = make_deal()
    game = play_with_pauses(start(ann, deal), clock, [1, 180, 4])
    game = play_moves(game, deal.solution[3:])
    clock.shift(timedelta(hours=1))
    client = signed_in(ann)
    assert client.get(f"/api/v1/games/{game.pk}").json()["elapsed_ms"] == 10 * MINUTE_MS
    assert "played for 10:00" in client.get(f"/games/{game.pk}/result/").text
    assert "Won \N{MIDDLE DOT} 10:00" in client.get(deal.get_absolute_url()).text


def test_the_clock_stops_where_the_state_says_and_goes_on_from_there(clock, ann):
    game = play_with_pauses(start(ann, make_deal()), clock, [60, 2])
    assert protocol.state(game)["pauses_at_ms"] == 12 * MINUTE_MS
    shown = []
    for minutes in (4, 1, 600):
        clock.shift(timedelta(minutes=minutes))
        shown.append(protocol.state(game)["elapsed_ms"] / MINUTE_MS)
    assert shown == [11, 12, 12]
    game = play_with_pauses(game, clock, [1])
    clock.shift(timedelta(minutes=1))
    assert game.duration == timedelta(minutes=13)


def test_an_abandoned_game_does_not_count_its_idle_days(clock, ann):
    game = play_with_pauses(start(ann, make_deal()), clock, [1])
    clock.shift(timedelta(days=8))
    assert (game.current().status, game.current().duration) == ("expired", timedelta(minutes=6))


def test_a_race_keeps_its_clock(clock, ann):
    deal = make_deal("race", public_at=timezone.now() + timedelta(hours=1))
    play_with_pauses(play.start(Viewer(ann.pk), deal, modes.RACE), clock, [1, 20])
    state = protocol.state(Game.objects.get())
    assert (state["elapsed_ms"], state["pauses_at_ms"]) == (21 * MINUTE_MS, None)
