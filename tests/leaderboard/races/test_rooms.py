from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game import play
from game.models import Game
from game.service import limits, queues
from game.service.viewer import Viewer
from leaderboard.races import rooms
from leaderboard.races.models import Race, Seat
from leaderboard.races.state import Room
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, make_user, play_moves
from tests.support.races import game_of, let_pass, make_race_deal, make_room, running_race
from tests.support.threads import at_once

pytestmark = pytest.mark.usefixtures("requested_tasks")


def act(player, race, action):
    """The page that the player ends on."""
    return signed_in(player).post(f"/races/{race.pk}/{action}/", follow=True).text


def state(race):
    return Room(Race.load(race.pk), Viewer())


def places(race):
    return [(racer.name, racer.place) for racer in state(race).racers]


def resign(player, race, after=0):
    return play_moves(game_of(player, race), [*race.deal.solution[:after], "resign"])


def test_a_room_is_made_with_its_level_and_limit(ann, bob, requested_tasks):
    deal = make_race_deal("peek")
    make_race_deal("classic")
    signed_in(ann).post("/races/", {"level": "peek", "minutes": 5})
    race = Race.objects.get()
    act(bob, race, "join")
    assert "Get ready" in act(ann, race, "start")
    deal.refresh_from_db()
    assert deal.public_at - deal.opens_at == timedelta(minutes=5)
    assert set(deal.games.values_list("player", "ranked", "deadline")) == {
        (player.pk, False, deal.public_at) for player in (ann, bob)
    }


@pytest.mark.parametrize(
    "form", [{}, {"level": "x", "minutes": 5}, {"level": "peek", "minutes": 7}]
)
def test_a_bad_level_or_limit_is_refused(ann, form):
    assert signed_in(ann).post("/races/", form).status_code == 400
    assert not Race.objects.exists()


def test_rooms_and_rematches_share_one_limit(ann, monkeypatch, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(limits, "RACES", limits.Rate("new race rooms", 1, "hour"))
    client, form = signed_in(ann), {"level": "peek", "minutes": 5}
    room = client.post("/races/", form).url
    assert client.post("/races/", form).status_code == 429
    assert client.post(f"{room}rematch/").status_code == 429


def test_an_invited_guest_signs_up_and_comes_back_to_the_room(ann):
    race, guest = make_room(ann), Client()
    assert "Sign up to join" in guest.get(race.get_absolute_url()).text
    form = {"username": "invited", "password1": PASSWORD, "password2": PASSWORD}
    page = guest.post(f"/accounts/signup/?next=/races/{race.pk}/", form, follow=True)
    assert "Join the race" in page.text


def test_only_the_host_starts_and_only_with_a_rival(ann, bob):
    make_race_deal()
    race = make_room(ann)
    assert "A race needs 2 players" in act(ann, race, "start")
    act(bob, race, "join")
    assert "Only the host starts" in act(bob, race, "start")
    assert not Game.objects.exists()


def test_the_next_player_hosts_when_the_host_leaves(ann, bob):
    make_race_deal()
    race = make_room(ann, bob, make_user("third"))
    act(ann, race, "leave")
    assert "Get ready" in act(bob, race, "start")
    assert not Game.objects.filter(player=ann).exists()


def test_anyone_seated_starts_while_the_host_is_away(ann, bob):
    make_race_deal()
    race = make_room(ann, bob)
    Seat.objects.filter(player=ann).update(seen_at=timezone.now() - timedelta(minutes=1))
    assert "Only the host starts" in act(make_user("outsider"), race, "start")
    assert "Get ready" in act(bob, race, "start")


def test_only_the_host_removes_a_player(ann, bob):
    race = make_room(ann, bob)
    assert "Only the host removes" in act(bob, race, f"remove/{ann.pk}")
    act(ann, race, f"remove/{10**30}")
    act(ann, race, f"remove/{bob.pk}")
    assert "The host removed you from" in act(bob, race, "join")
    assert "Join the race" not in signed_in(bob).get(race.get_absolute_url()).text
    assert places(race) == [("ann", None)]


def test_a_deleted_winner_keeps_the_place_and_a_waiting_player_gives_up_the_seat(ann, bob):
    race, waiting = running_race(ann, bob), make_room(ann, bob)
    resign(ann, race, after=40)
    resign(bob, race)
    ann.delete()
    assert places(race) == [("A deleted player", 1), ("bob", 2)]
    assert places(waiting) == [("bob", None)]
    assert "A deleted player</bdi> won" in signed_in(bob).get(race.get_absolute_url()).text
    assert "You came 2nd of 2" in signed_in(bob).get(f"/games/{game_of(bob, race).pk}/result/").text


def test_an_old_room_takes_nobody(ann):
    late = make_user("late")
    old = make_room(ann)
    Race.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(days=2))
    assert "This room has closed" in act(late, old, "join")
    assert not late.race_seats.exists()


def test_a_room_is_told_when_no_deal_is_ready(ann, bob, requested_tasks):
    race = make_room(ann, bob)
    assert requested_tasks == [(queues.MINT_RACE_DEALS,)]
    assert "Start again in a moment" in act(ann, race, "start")
    assert "being prepared" in signed_in(bob).get(race.get_absolute_url()).text
    make_race_deal()
    assert "Get ready" in act(ann, race, "start")


def test_simultaneous_starts_never_share_or_waste_a_deal(transactional_db, ann, bob):
    for _ in range(3):
        make_race_deal()
    first, second = make_room(ann, bob), make_room(ann, bob)
    starts = (lambda race=race: rooms.start(race, ann.pk) for race in (first, first, second))
    assert at_once(*starts) == [None] * 3
    assert len(set(Race.objects.exclude(deal=None).values_list("deal"))) == 2
    assert Game.objects.count() == 4


def test_simultaneous_last_finishers_end_the_race(transactional_db):
    players = [make_user(f"player{number}") for number in range(4)]
    race = running_race(*players)
    at_once(*(lambda each=each: resign(each, race) for each in players))
    assert Race.load(race.pk).deal.is_public


def test_no_game_exists_during_the_countdown(ann, bob):
    make_race_deal()
    race = make_room(ann, bob)
    page = act(ann, race, "start")
    game = game_of(ann, race)
    assert game.pk not in page
    assert signed_in(ann).get(f"/api/v1/games/{game.pk}").status_code == 404


def test_the_cards_are_for_finishers_until_the_race_ends(ann, bob):
    race = running_race(ann, bob)
    address = f"/api/v1/games/{game_of(ann, race).pk}"
    assert signed_in(bob).get(address).status_code == 403
    resign(ann, race)
    assert signed_in(bob).get(f"{address}/replay").status_code == 403
    assert Client().get(f"{address}/replay").status_code == 403
    resign(bob, race)
    assert Client().get(f"{address}/replay").status_code == 200


def test_the_score_decides_and_then_time(ann, bob):
    third = make_user("third")
    race = running_race(ann, bob, third)
    resign(third, race)
    resign(ann, race)
    play_moves(game_of(bob, race), race.deal.solution)
    assert places(race) == [("bob", 1), ("third", 2), ("ann", 3)]
    compare = f"/games/{game_of(ann, race).pk}/compare/{game_of(bob, race).pk}/"
    assert compare in signed_in(ann).get(race.get_absolute_url()).text
    assert "You came 3rd of 3" in signed_in(ann).get(f"/games/{game_of(ann, race).pk}/result/").text


def test_the_limit_ends_every_game_with_its_score(ann, bob):
    race = running_race(ann, bob, make_user("third"))
    score = play_moves(game_of(bob, race), race.deal.solution[:-1]).score
    assert places(let_pass(race, minutes=10)) == [("bob", 1), ("ann", 2), ("third", 2)]
    assert [(r.game.status, r.game.score) for r in state(race).winners] == [("expired", score)]


@pytest.mark.parametrize(("moves", "phase"), [(0, "finished"), (1, "running")])
def test_finishers_do_not_wait_long_for_one_who_never_moved(ann, bob, moves, phase):
    race = running_race(ann, bob)
    play_moves(game_of(bob, race), race.deal.solution[:moves])
    resign(ann, race)
    assert play.expire_batch(Game.objects.all()) == 0
    let_pass(race, minutes=2)
    play.expire_batch(Game.objects.all())
    assert state(race).phase == Race.load(race.pk).phase == phase


def test_a_race_ends_when_its_last_player_deletes_their_account(transactional_db, ann, bob):
    race = running_race(ann, bob)
    resign(ann, race)
    bob.delete()
    assert places(race) == [("ann", 1), ("A deleted player", 2)]
    assert Race.load(race.pk).deal.is_public


def test_a_rematch_is_one_room_that_starts_when_all_are_back(transactional_db, ann, bob):
    race = running_race(ann, bob)
    fresh = make_race_deal()
    assert "those who have finished" in act(ann, race, "rematch")
    resign(ann, race)
    resign(bob, race)
    assert "those who have finished" in act(make_user("outsider"), race, "rematch")
    one, other = at_once(lambda: rooms.rematch(race, ann.pk), lambda: rooms.rematch(race, bob.pk))
    assert one == other
    assert Race.load(one.pk).deal == fresh


def test_a_deals_number_leads_only_its_players_to_the_room(ann, bob):
    race = running_race(ann, bob)
    address = race.deal.get_absolute_url()
    assert signed_in(bob).get(address).url == race.get_absolute_url()
    refused = signed_in(make_user("outsider")).get(address)
    assert refused.status_code == 403
    assert race.pk not in refused.text
    for guess in (f"classic/{10**30}", "%00/1"):
        assert signed_in(bob).get(f"/races/deals/{guess}/").status_code == 403


def test_a_rooms_page_takes_as_many_queries_for_eight_as_for_two(ann, django_assert_num_queries):
    others = [make_user(f"player{number}") for number in range(7)]
    client = signed_in(ann)
    for race in (running_race(ann, others[0]), running_race(ann, *others)):
        with django_assert_num_queries(8):
            client.get(race.get_absolute_url())
