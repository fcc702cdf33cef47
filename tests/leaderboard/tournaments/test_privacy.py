"""Who can reach a tournament, and what is left of one when its people go."""

import json

import pytest
from django.test import Client

from accounts import former_names
from leaderboard.leagues import membership, owning
from leaderboard.tournaments.models import Entrant, Tournament
from tests.support.clients import signed_in
from tests.support.factories import PASSWORD, make_user, play_moves
from tests.support.results import assert_boards_equal_the_recount
from tests.support.tournaments import (
    HOUR,
    begin,
    close,
    deal_of,
    make_tournament,
    score,
    standings_of,
)
from tests.support.world import all_routes, filled_in

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

ROUTES = [route for route in all_routes() if "tournament_id>" in route]


@pytest.fixture
def league(ann, bob):
    return membership.join(owning.create(ann, "Club").invitation, bob)


def answers(client, tournament_id, player):
    values = {"tournament_id": tournament_id, "number": 1, "player_id": player.pk}
    sent = [send(filled_in(r, values)) for r in ROUTES for send in (client.get, client.post)]
    return [
        (each.status_code, each.get("Location", "").replace(tournament_id, "")) for each in sent
    ]


@pytest.mark.parametrize("who", ["guest", "stranger", "staff", "removed"])
def test_to_an_outsider_a_leagues_tournament_is_as_if_it_did_not_exist(who, ann, bob, league):
    tournament = make_tournament(ann, league=league)
    score(ann, tournament, cards=3)
    outsider = make_user("outsider", is_staff=who == "staff", is_superuser=who == "staff")
    if who == "removed":
        membership.join(league.invitation, outsider)
        begin(outsider, tournament)
        owning.remove(league, outsider.pk)
    client = Client() if who == "guest" else signed_in(outsider)
    assert len(ROUTES) >= 10
    assert answers(client, tournament.pk, ann) == answers(client, "A" * 16, ann)
    assert tournament.pk not in client.get("/tournaments/").text
    assert signed_in(bob).get(tournament.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("closed", [False, True])
def test_no_page_of_a_tournament_holds_a_card(ann, bob, closed):
    tournament = make_tournament(ann)
    score(ann, tournament, cards=3)
    if closed:
        close(tournament)
    values = {"tournament_id": tournament.pk, "number": 1, "player_id": ann.pk}
    for client in (Client(), signed_in(ann), signed_in(bob)):
        for route in ROUTES:
            page = client.get(filled_in(route, values), follow=True).text
            assert deal_of(tournament).cards[:8] not in page, route


def test_a_deal_that_has_not_opened_exists_for_no_one(ann):
    tournament = make_tournament(ann, wait=HOUR)
    base, client = tournament.get_absolute_url(), signed_in(ann)
    solution = "/deals/tournament/classic/1/solution/"
    for path in (f"{base}1/", f"{base}1/sync/", deal_of(tournament).get_absolute_url(), solution):
        assert client.get(path).status_code == 404, path


def test_neither_a_number_nor_a_profile_leads_a_stranger_to_a_players_tournament(ann, bob):
    tournament = make_tournament(ann)
    game = score(ann, tournament)
    close(tournament)
    own, stranger, profile = signed_in(ann), signed_in(bob), f"/players/{ann.pk}/"
    for path in (game.deal.get_absolute_url(), "/deals/tournament/classic/1/field/"):
        assert stranger.get(path).status_code == 403
        assert own.get(path, follow=True).status_code == 200
    assert game.pk in own.get(profile).text
    assert game.pk not in stranger.get(profile).text
    replay = stranger.get(f"/games/{game.pk}/replay/")
    assert (replay.status_code, tournament.pk in replay.text) == (200, False)


def test_a_players_download_holds_their_tournaments_and_no_face_down_card(ann, bob):
    make_tournament(bob, name="Not hers")
    running, later = make_tournament(bob), make_tournament(ann, wait=HOUR, name="Later")
    game = begin(ann, running)
    text = signed_in(ann).post("/accounts/export/").getvalue().decode()
    data = json.loads(text)
    listed = [(each["name"], each["organiser"], len(each["deals"])) for each in data["tournaments"]]
    assert listed == [("Cup", False, 2), ("Later", True, 0)]
    assert data["games"][0]["title"] == data["tournaments"][0]["deals"][0]
    for deal in (game.deal, deal_of(running, 2), deal_of(later)):
        assert deal.cards[1:9] not in text


def test_a_tournament_goes_on_without_its_deleted_organiser(ann, bob):
    tournament = make_tournament(ann)
    score(ann, tournament, cards=3)
    game = score(bob, tournament, cards=3)
    signed_in(ann).post("/accounts/delete/", {"password": PASSWORD})

    assert standings_of(tournament) == [(1, "bob", game.score)]
    assert [each.player for each in Entrant.objects.all()] == [bob]
    assert "Start deal 2" in signed_in(bob).get(tournament.get_absolute_url()).text
    assert Client().get(f"{tournament.get_absolute_url()}csv/").status_code == 302
    assert former_names.is_held("ann")
    assert_boards_equal_the_recount()


def test_a_leagues_tournament_changes_hands_with_the_league(ann, bob, league):
    download = f"{make_tournament(ann, league=league).get_absolute_url()}csv/"
    assert signed_in(bob).get(download).status_code == 403
    ann.delete()
    assert signed_in(bob).get(download).status_code == 200


def test_games_outlive_a_deleted_leagues_tournament_and_stay_guarded(ann, bob, league):
    tournament = make_tournament(ann, league=league)
    won, begun = score(ann, tournament), begin(bob, tournament)
    signed_in(ann).post(f"/leagues/{league.pk}/delete/")
    assert not Tournament.objects.exists()

    client = signed_in(bob)
    assert client.get(f"/games/{won.pk}/replay/").status_code == 403
    assert client.get(begun.get_absolute_url()).status_code == 200
    play_moves(begun, ["resign"])
    assert client.get(f"/games/{begun.pk}/result/").status_code == 200
    assert_boards_equal_the_recount()
