from datetime import timedelta

import pytest

from accounts import changes
from accounts.tokens import bearers
from game.models import Encounter, Game
from leaderboard.contests import roster
from leaderboard.leagues import membership, owning
from tests.support.clients import program
from tests.support.factories import finish, make_daily, make_deal, make_house_game, start
from tests.support.results import days_ago
from tests.support.tournaments import make_tournament, make_weekly, score
from tests.support.world import make_overdue

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

LISTS = ["dailies", "leagues", "tournaments", "players/me/games"]


@pytest.fixture
def anns(ann):
    return program(bearers.issue(ann, "Reader"))


def read(client, route, **options):
    return client.get(f"/api/v1/{route}", options).json()


def column(client, route, name, **options):
    return [line[name] for line in read(client, route, **options)["entries"]]


def test_dailies_come_newest_first_without_cards_or_the_future(client):
    deals = [make_daily(days_ago(back)) for back in (3, 2, 0, -1)]
    assert column(client, "dailies", "date") == [str(days_ago(back)) for back in (0, 2, 3)]
    assert column(client, "dailies", "closed") == [False, True, True]
    last = read(client, "dailies", size=2, page=2)
    assert (last["count"], last["page"], last["pages"]) == (3, 2, 2)
    assert [(each["number"], each["par"]) for each in last["entries"]] == [(1, 800)]
    assert not any(deal.cards[:8] in str(read(client, "dailies")) for deal in deals)


@pytest.mark.parametrize("route", LISTS)
def test_every_list_is_paged_bounded_and_in_the_openapi_document(anns, route):
    assert read(anns, route, page=10**9 - 1, size=200)["entries"] == []
    for name, bad in (("page", 0), ("page", "x"), ("page", 10**30), ("size", 0), ("size", 201)):
        assert read(anns, route, **{name: bad})["message"].startswith(f"{name}: ")
    described = read(anns, "openapi.json")["paths"][
        f"/api/v1/{route.replace('/me/', '/{player_id}/')}"
    ]
    assert {"page", "size"} <= {each["name"] for each in described["get"]["parameters"]}
    assert {"PersonalToken": []} in described["get"]["security"]


@pytest.mark.parametrize("route", LISTS[1:])
def test_ones_own_lists_need_an_account(client, route):
    assert read(client, route)["code"] == "sign_in_required"


def test_leagues_and_their_tables_are_for_members(anns, ann, bob, daily):
    joined, left, other = (owning.create(bob, name) for name in ("Joined", "Left", "Other"))
    for league in (joined, left):
        membership.join(league.invitation, ann)
    membership.leave(left.pk, ann)
    [line] = read(anns, "leagues")["entries"]
    assert (line["id"], line["size"], line["owner_id"]) == (joined.pk, 2, bob.pk)
    assert joined.invitation not in str(line)

    game, tables = finish(bob, daily), f"leaderboards/leagues/{joined.pk}"
    assert column(anns, f"{tables}/day", "game") == [game.pk]
    assert column(anns, f"{tables}/week", "games") == [1]
    for closed in (left.pk, other.pk, "none"):
        assert read(anns, f"leaderboards/leagues/{closed}/week")["code"] == "not_found"


def test_tournaments_are_ones_own_and_a_leagues_standings_its_members(client, anns, ann, bob):
    league = membership.join(owning.create(bob, "Ours").invitation, ann)
    make_tournament(bob, name="A stranger's")
    roster.join(weekly := make_weekly(), ann.pk)
    cup = make_tournament(bob, name="Cup", league=league)
    make_tournament(ann, 1, timedelta(days=1), name="Mine")
    lines = read(anns, "tournaments")["entries"]
    assert [each["name"] for each in lines] == ["Mine", "Cup", weekly.name]
    assert (lines[1]["deals"], lines[1]["league_id"]) == (2, league.pk)
    assert [each["joined"] for each in lines[1:]] == [False, True]

    game, standings = score(bob, cup, 2), f"leaderboards/tournaments/{cup.pk}"
    assert column(anns, standings, "scores") == [[None, game.score]]
    assert read(client, standings)["code"] == "not_found"
    public = read(client, f"leaderboards/tournaments/{weekly.pk}")
    assert (public["phase"], len(public["house"])) == ("running", 1)


def test_others_see_only_ended_games_and_none_of_a_private_tournament(client, anns, ann, daily):
    level, private = finish(ann, make_deal(), 3), score(ann, make_tournament(ann))
    todays, begun = finish(ann, daily), start(ann, make_deal())
    own, theirs = "players/me/games", f"players/{ann.pk}/games"
    assert column(anns, own, "game") == [begun.pk, todays.pk, private.pk, level.pk]
    assert column(anns, own, "may_replay") == [False, True, True, True]
    assert column(client, theirs, "game") == [todays.pk, level.pk]
    assert column(client, theirs, "may_replay") == [False, True]
    assert column(client, theirs, "date") == [str(daily.daily.date), None]
    assert read(client, theirs)["count"] == 2
    assert daily.cards[:8] not in str(read(client, theirs))
    assert not Encounter.objects.exclude(player=ann).exists()

    make_overdue(Game.objects.all())
    assert column(client, theirs, "status", size=1) == ["expired"]
    changes.ban(ann)
    assert read(client, theirs)["code"] == "not_found"


def test_a_game_on_a_deal_that_has_not_opened_is_listed_for_nobody(client, anns, ann, daily):
    shown, hidden = make_house_game(daily), make_house_game(make_daily(days_ago(-1)))
    assert column(client, f"players/{shown.player_id}/games", "game") == [shown.pk]
    Game.objects.filter(pk=hidden.pk).update(player=ann)
    assert read(anns, "players/me/games")["count"] == 0
