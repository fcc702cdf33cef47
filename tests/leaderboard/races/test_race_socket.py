from datetime import timedelta

import pytest
from django.utils import timezone

from leaderboard.contests import roster
from leaderboard.races import rooms
from leaderboard.races.models import Seat
from tests.support.races import game_of, let_pass, make_race_deal, make_room, running_race

pytestmark = pytest.mark.usefixtures("requested_tasks")


def test_a_room_hears_of_a_new_host_and_the_start(open_socket, ann, bob):
    make_race_deal()
    race = make_room(ann, bob)
    socket = open_socket(f"/ws/races/{race.pk}/", ann)
    assert [player["name"] for player in socket.receive()["players"]] == ["ann", "bob"]
    roster.leave(race, ann.pk)
    assert socket.receive()["host"] == bob.pk
    rooms.join(race, ann.pk)
    socket.receive()
    rooms.start(race, bob.pk)
    assert socket.receive()["starts_in_ms"] is not None
    let_pass(race, seconds=5)
    assert socket.ask(type="sync")["table"] == game_of(ann, race).get_absolute_url()


def test_a_host_who_reconnects_is_no_longer_away(open_socket, ann, bob):
    race = make_room(ann, bob)
    Seat.objects.filter(player=ann).update(seen_at=timezone.now() - timedelta(minutes=1))
    socket = open_socket(f"/ws/races/{race.pk}/", bob)
    assert socket.receive()["players"][0]["status"] == "away"
    open_socket(f"/ws/races/{race.pk}/", ann)
    assert socket.receive()["players"][0]["status"] == "ready"


def test_rivals_get_counts_and_nothing_else(open_socket, ann, bob):
    race = running_race(ann, bob, level="peek")
    feed = open_socket(f"/ws/races/{race.pk}/", bob)
    feed.receive()
    table = open_socket(f"/ws/games/{game_of(ann, race).pk}/", ann)
    state = table.receive()
    assert table.ask(type="hint", v=0)["type"] == "error"
    for move in race.deal.solution[:20]:
        state = table.play(state, [move])
        counts = {"moves": state["v"], "home": game_of(ann, race).home, "score": state["score"]}
        assert feed.receive() == {"type": "progress", "id": ann.pk, **counts}
    table.play(state, ["resign"])
    rival = {"id": ann.pk, "name": "ann", "place": None, "status": "resigned"}
    assert feed.receive()["players"][0] == rival | counts | {"moves": 21}
    assert open_socket(f"/ws/games/{state['game']}/", bob).close_code() == 4403


def test_the_limit_ends_the_race_at_every_table(open_socket, sweeper, ann, bob):
    race = running_race(ann, bob)
    table = open_socket(f"/ws/games/{game_of(bob, race).pk}/", bob)
    table.receive()
    let_pass(race, minutes=10)
    assert open_socket(f"/ws/races/{race.pk}/", ann).receive()["phase"] == "finished"
    assert table.receive()["status"] == "expired"


def test_an_unknown_room_closes_the_socket(open_socket, ann):
    assert open_socket("/ws/races/nowhere/", ann).close_code() == 4404


def test_rivals_hear_at_once_of_a_racer_who_deletes_their_account(open_socket, ann, bob):
    race, known_as = running_race(ann, bob), bob.pk
    socket = open_socket(f"/ws/races/{race.pk}/", ann)
    socket.receive()
    bob.delete()
    gone = socket.receive()["players"][1]
    assert (gone["id"], gone["name"], gone["status"]) == (known_as, "A deleted player", "resigned")
