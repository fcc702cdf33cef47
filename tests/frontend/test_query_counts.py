"""What each page costs. A new page adds its line; a count that depends on the data is a fault."""

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from game.models import Game
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal
from tests.support.world import World, make_overdue

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")

# Pages that read nothing but the session and its account are left out.
QUERIES = {
    "": 20,
    "inbox/": 6,
    "accounts/reminder/": 4,
    "daily/<str:day>/": 13,
    "boards/week/": 10,
    "boards/week/<str:day>/": 10,
    "boards/month/": 10,
    "boards/month/<str:day>/": 10,
    "boards/all/": 10,
    "boards/rating/": 8,
    "levels/": 4,
    "learn/": 6,
    "levels/<str:level>/<int:number>/": 12,
    "daily/<str:day>/sync/": 12,
    "levels/<str:level>/<int:number>/sync/": 10,
    "archive/": 5,
    "archive/<int:year>/<int:month>/": 5,
    "games/<str:game_id>/result/": 6,
    "players/<int:player_id>/": 18,
    "players/<int:player_id>/<int:year>/<int:month>/": 18,
    "players/<int:player_id>/rating/": 4,
    "together/": 10,
    "leagues/<slug:league_id>/": 19,
    "leagues/<slug:league_id>/day/<str:day>/": 19,
    "leagues/<slug:league_id>/day/<str:day>/sync/": 10,
    "leagues/<slug:league_id>/day/<str:day>/csv/": 9,
    "leagues/<slug:league_id>/week/<str:day>/": 13,
    "leagues/<slug:league_id>/week/<str:day>/sync/": 9,
    "leagues/<slug:league_id>/week/<str:day>/csv/": 8,
    "leagues/<slug:league_id>/month/<str:day>/": 13,
    "leagues/<slug:league_id>/month/<str:day>/sync/": 9,
    "leagues/<slug:league_id>/month/<str:day>/csv/": 8,
    "leagues/<slug:league_id>/tournaments/new/": 5,
    "tournaments/": 6,
    "tournaments/<str:tournament_id>/": 14,
    "tournaments/<str:tournament_id>/sync/": 14,
    "tournaments/<str:tournament_id>/csv/": 10,
    "tournaments/<str:tournament_id>/calendar/": 4,
    "tournaments/<str:tournament_id>/players/<int:player_id>/": 14,
    "tournaments/<str:tournament_id>/<int:number>/": 13,
    "tournaments/<str:tournament_id>/<int:number>/sync/": 13,
    "leagues/<slug:league_id>/settings/": 8,
    "races/": 3,
    "races/<str:race_id>/": 8,
    "races/<str:race_id>/standing/": 8,
    "races/<str:race_id>/sync/": 7,
    "shared/<str:game_id>/": 7,
    "playing-now/<int:number>/": 6,
    "games/<str:game_id>/": 3,
    "games/<str:game_id>/seat/": 3,
    "games/<str:game_id>/replay/": 7,
    "games/<str:game_id>/record/": 6,
    "games/<str:game_id>/mistakes/": 6,
    "puzzles/": 4,
    "games/<str:game_id>/compare/": 10,
    "games/<str:game_id>/compare/<str:other_id>/": 8,
    "deals/<str:kind>/<str:level>/<int:number>/solution/": 6,
    "deals/<str:kind>/<str:level>/<int:number>/field/": 8,
    "accounts/tokens/": 3,
    "accounts/blocked/": 3,
    "accounts/email/": 4,
    "api/v1/dailies": 4,
    "api/v1/games/<game_id>": 3,
    "api/v1/games/<game_id>/replay": 5,
    "api/v1/leaderboards/daily/<day>": 11,
    "api/v1/leaderboards/levels/<level>/<number>": 9,
    "api/v1/leaderboards/<span>": 10,
    "api/v1/leaderboards/rating": 8,
    "api/v1/leaderboards/leagues/<league_id>/<span>": 9,
    "api/v1/leaderboards/tournaments/<tournament_id>": 10,
    "api/v1/players/<player_id>": 3,
    "api/v1/players/<player_id>/games": 6,
    "api/v1/leagues": 5,
    "api/v1/tournaments": 5,
}


def queries_for(client, address):
    client.get(address)  # a first look may record that a stock was shown
    with CaptureQueriesContext(connection) as queries:
        response = client.get(address)
    # Savepoints come from the test's own transaction.
    return response.status_code, sum("SAVEPOINT" not in query["sql"] for query in queries)


@pytest.mark.parametrize("size", [1, pytest.param(9, marks=pytest.mark.slow)])
@time_machine.travel("2027-03-19 12:00Z")
def test_every_page_costs_the_same_queries_at_any_size(size):
    world = World(size)
    client = signed_in(world.me)
    counts = {route: queries_for(client, path) for route, path in world.addresses().items()}
    shown = {
        route: count for route, (status, count) in counts.items() if status == 200 and count > 2
    }
    assert shown == QUERIES


@pytest.mark.parametrize("overdue", [5, 5000])
def test_the_field_page_costs_the_same_however_many_games_are_overdue(overdue, ann):
    deal = make_deal()
    finish(ann, deal, 5)
    players = User.objects.bulk_create(
        User(username=f"p{number}".replace("1", "x")) for number in range(overdue)
    )
    abandoned = {"deal": deal, "mode": "practice", "ranked": True, "deadline": deal.opens_at}
    Game.objects.bulk_create(Game(player=player, **abandoned) for player in players)
    make_overdue(Game.objects.all())
    client, address = signed_in(ann), f"/deals/level/classic/{deal.number}/field/"
    assert queries_for(client, address) == (
        200,
        QUERIES["deals/<str:kind>/<str:level>/<int:number>/field/"],
    )
    assert f"{min(overdue + 1, 2000):,} ranked games" in client.get(address).text
    assert Game.objects.overdue().count() == overdue
