import json
from datetime import timedelta

import time_machine
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from config.tasks import purge
from game import play
from game.models import Encounter, Game
from game.service.viewer import Viewer
from leaderboard.leagues.models import League, Membership
from leaderboard.models import Follow
from leaderboard.races.models import Race, Seat
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, finish, make_deal, play_moves, start


def share_a_league_and_a_race(ann, bob):
    league = League.objects.create(name='<b>"Club"</b>', owner=ann)
    race = Race.objects.create(level="classic", minutes=5)
    for number, player in enumerate((ann, bob)):
        Membership.objects.create(league=league, player=player)
        Seat.objects.create(race=race, player=player, number=number)
    Follow.objects.create(follower=ann, followed=bob)
    return league, race


def test_an_export_holds_all_of_a_player_and_no_card_that_is_face_down(ann, bob, daily):
    level = make_deal()
    finish(ann, level)
    play_moves(start(ann, daily), ["sa"])
    league, race = share_a_league_and_a_race(ann, bob)
    response = signed_in(ann).post("/accounts/export/")
    text = response.getvalue().decode()
    data = json.loads(text)
    assert "attachment" in response["Content-Disposition"]
    assert data["account"]["username"] == "ann"
    won, unfinished = data["games"]
    assert (won["deal"], won["moves"]) == (level.cards, level.solution)
    assert (unfinished["deal"], unfinished["view"]["seen"]) == (None, daily.cards[:2])
    assert daily.cards[2:12] not in text
    assert ann.password not in text
    assert data["following"] == ["bob"]
    assert (data["leagues"][0]["name"], data["races"][0]["room"]) == (league.name, race.pk)
    assert [met["deal"] for met in data["level_deals_met"]] == ["Classic #1"]


def test_deleting_needs_the_password_and_breaks_nothing_of_others(ann, bob, daily):
    finish(ann, daily)
    finish(bob, daily, 0)
    league, race = share_a_league_and_a_race(ann, bob)
    client, other = signed_in(ann), signed_in(bob)
    assert "not your password" in client.post("/accounts/delete/", {"password": "a guess"}).text
    assert client.post("/accounts/delete/", {"password": PASSWORD}, follow=True).status_code == 200

    assert (list(User.objects.all()), Game.objects.get().player) == ([bob], bob)
    assert League.objects.get().owner == bob
    assert other.get("/api/v1/leaderboards/all").json()["me"]["rank"] == 1
    for shared in (league, race):
        assert other.get(shared.get_absolute_url()).status_code == 200


def test_the_purge_takes_old_guests_and_sessions_and_nothing_else(ann, settings):
    deal = make_deal()

    def guest_plays(key):
        return play_moves(play.start_level(Viewer(guest=key), deal), ["resign"])

    with time_machine.travel(timezone.now() - timedelta(days=200)):
        guest_plays("old")
        kept = [finish(ann, deal)]
        signed_in(ann)
        Race.objects.create(level="classic", minutes=5)
    kept.append(guest_plays("new"))
    signed_in(ann)
    purge()
    assert set(Game.objects.all()) == set(kept)
    assert set(Encounter.objects.values_list("guest", flat=True)) == {"", "new"}
    assert (Session.objects.count(), Race.objects.count()) == (1, 0)
