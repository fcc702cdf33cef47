from datetime import UTC, date, datetime

import pytest
import time_machine

from game import modes, play
from game.service.viewer import Viewer
from tests.support.clients import signed_in
from tests.support.factories import finish, make_daily, play_moves


@pytest.fixture
def closed(ann):
    """A closed daily that ann lost on its day."""
    with time_machine.travel(datetime(2027, 5, 3, 12, tzinfo=UTC)) as clock:
        deal = make_daily()
        make_daily(date(2027, 5, 11))
        finish(ann, deal, 0)
        clock.move_to(datetime(2027, 5, 10, 12, tzinfo=UTC))
        yield deal


def test_the_calendar_shows_results_and_no_day_to_come(closed, bob):
    won = play_moves(play.start(Viewer(bob.pk), closed, modes.ARCHIVE), closed.solution)
    page = signed_in(bob).get("/archive/").text
    assert f"won,</span>{won.score}" in page
    assert ("/daily/2027-05-03/" in page, "/daily/2027-05-11/" in page) == (True, False)


def test_an_archive_game_changes_no_board(closed, ann, client):
    before = client.get("/api/v1/leaderboards/daily/2027-05-03").json()
    play_moves(play.start(Viewer(ann.pk), closed, modes.ARCHIVE), closed.solution)
    assert client.get("/api/v1/leaderboards/daily/2027-05-03").json() == before


def test_a_guest_plays_the_archive(closed, client):
    table = client.post("/games/new/", {"mode": "archive", "date": "2027-05-03"}, follow=True)
    assert "data-mine" in table.text


@pytest.mark.parametrize("month", ["2027/4", "2027/6", "2027/13", "0/1", f"{10**30}/1"])
def test_a_month_outside_the_archive_is_not_found(closed, client, month):
    assert client.get(f"/archive/{month}/").status_code == 404
