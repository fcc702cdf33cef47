from datetime import timedelta

import pytest
from django.utils import timezone

from leaderboard.races import rooms
from tests.support.clients import signed_in
from tests.support.factories import make_user, play_moves
from tests.support.races import game_of, let_pass, make_race_deal, running_race

pytestmark = pytest.mark.usefixtures("requested_tasks")


def played_out(race, *players):
    race = let_pass(race, seconds=10)
    for player in players:
        play_moves(game_of(player, race), ["resign"])
    make_race_deal()
    return race


def sync(player, race, **told):
    return signed_in(player).post(f"/races/{race.pk}/sync/", told).json()


@pytest.mark.parametrize("gone", ["looking elsewhere", "silent"])
def test_a_rematch_waits_for_one_who_accepted_it_and_went_away(ann, bob, gone):
    race = played_out(running_race(ann, bob), ann, bob)
    again = rooms.rematch(race, ann.pk)
    if gone == "silent":
        again.seats.update(seen_at=timezone.now() - timedelta(minutes=1))
    else:
        sync(ann, again, looking="false")
    rooms.rematch(race, bob.pk)
    room = sync(bob, again, looking="true")
    assert (room["phase"], room["players"][0]["status"]) == ("waiting", "away")
    assert room["may_start"] == (gone == "silent")
    assert sync(ann, again, looking="true")["phase"] == "countdown"


def test_a_host_is_told_who_would_miss_the_start(ann, bob):
    third = make_user("third")
    race = played_out(running_race(ann, bob, third), ann, bob, third)
    again = rooms.rematch(race, ann.pk)
    rooms.rematch(race, bob.pk)
    sync(bob, again, looking="false")
    page = signed_in(ann).get(again.get_absolute_url())
    assert [seat.player for seat in page.context["room"].absent] == [bob, third]
    assert "it begins without them" in page.text
    assert "Start anyway" in page.text


def test_an_old_race_leads_its_players_to_the_latest_of_the_series(ann, bob):
    first = latest = played_out(running_race(ann, bob), ann, bob)
    for _ in range(2):
        rooms.rematch(latest, ann.pk)
        latest = played_out(rooms.rematch(latest, bob.pk), ann, bob)
    client, link = signed_in(ann), f"/races/{first.pk}/latest/"
    assert link in client.get(first.get_absolute_url()).text
    assert client.get(link).url == latest.get_absolute_url()
    pressed = client.post(f"/races/{first.pk}/rematch/", follow=True)
    assert pressed.context["race"] == latest
    assert "This is the latest race" in pressed.text
    assert signed_in(make_user("outsider")).get(link).url == first.get_absolute_url()
