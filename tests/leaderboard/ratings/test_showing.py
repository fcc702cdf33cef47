import json
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts import changes
from accounts.models import User
from frontend.views import profiles
from game.deals import calendar
from leaderboard.profiles import people
from leaderboard.ratings.models import PROVISIONAL_DEALS, Rating
from leaderboard.ratings.scale import ANCHORS, NEWCOMER
from tests.support.clients import signed_in
from tests.support.factories import finish, make_daily, make_house_game, make_user
from tests.support.ratings import HOUSE, add_house, past_daily, rate_all, rating_of
from tests.support.results import days_ago, listed

pytestmark = pytest.mark.usefixtures("db", "requested_tasks")


def rated(name, rating, deals=PROVISIONAL_DEALS):
    player = make_user(name)
    fields = {"rating": rating, "deviation": 90, "deals": deals, "played_at": timezone.now()}
    Rating.objects.create(player=player, **fields)
    return player


def test_a_rating_is_provisional_at_first(ann, client):
    address, own = f"/api/v1/players/{ann.pk}", signed_in(ann)
    assert own.get("/api/v1/players/me").json() == {
        "id": ann.pk,
        "player": "ann",
        "bot": False,
        "deals": 0,
        "provisional": True,
        **NEWCOMER._asdict(),
    }
    assert "none yet" in client.get(f"/players/{ann.pk}/").text
    for back in range(PROVISIONAL_DEALS + 1, 2, -1):
        past_daily(back, {ann: 850})
    rate_all()
    assert client.get(address).json()["provisional"]
    assert "Provisional for 1 more" in client.get(f"/players/{ann.pk}/").text
    past_daily(2, {ann: 850})
    rate_all()
    shown = client.get(address).json()
    assert (shown["rating"], shown["provisional"]) == (round(rating_of(ann)), False)
    assert f"{shown['rating']:,} after 10 deals" in client.get(f"/players/{ann.pk}/").text


@pytest.mark.parametrize(
    ("who", "status"), [("me", 403), ("0", 404), ("9" * 18, 404), ("9" * 30, 400), ("ann", 400)]
)
def test_asking_for_nobody_is_refused_in_words(who, status, client):
    answer = client.get(f"/api/v1/players/{who}")
    assert (answer.status_code, bool(answer.json()["message"])) == (status, True)


def test_bots_show_their_anchors_and_take_no_rank(client, daily):
    novel = make_house_game(add_house(daily)).player
    master = User.objects.get(house_key="master")
    assert client.get(f"/api/v1/players/{master.pk}").json()["rating"] == ANCHORS["master"]
    assert client.get(f"/api/v1/players/{novel.pk}").json()["rating"] is None
    assert client.get(f"/players/{novel.pk}/").status_code == 200
    board = client.get("/api/v1/leaderboards/rating").json()
    assert board["entries"] == []
    assert [(bot["rank"], bot["player"]) for bot in board["house"]] == [
        (None, "Master Bot"),
        (None, "Club Bot"),
        (None, "Rookie Bot"),
    ]
    assert "Nobody is rated yet" in client.get("/boards/rating/").text


def test_ratings_that_read_the_same_share_a_rank_on_any_page(client):
    for name, rating in {"a": 1700, "b": 1500.5, "c": 1499.6, "d": 1499.5, "e": 1499.4}.items():
        rated(f"player {name}", rating)
    whole = listed(client, "rating")
    lines = client.get("/api/v1/leaderboards/rating").json()["entries"]
    assert [line["rank"] for line in lines] == [
        1 + sum(other["rating"] > line["rating"] for other in lines) for line in lines
    ]
    assert len({rank for rank, _ in whole}) < len(whole)
    for size in (1, 2):
        pages = (listed(client, "rating", size=size, page=page) for page in range(1, 7))
        assert [line for page in pages for line in page] == whole


def test_the_board_takes_the_usual_options():
    players = [rated(f"player {n}", 2000 - n) for n in range(14)]
    client = signed_in(players[7])
    board = client.get("/api/v1/leaderboards/rating?size=3").json()
    assert (board["me"]["rank"], board["players"], board["pages"]) == (8, 14, 5)
    assert [rank for rank, _ in listed(client, "rating", around="me")] == list(range(3, 14))
    people.follow(players[7], players[12])
    assert listed(client, "rating", players="following") == [(1, "player 7"), (2, "player 12")]
    assert client.get("/boards/rating/?page=0").status_code == 400


def test_the_banned_and_the_idle_are_off_the_board_and_keep_their_ratings(client):
    banned, idle, _ = rated("banned", 1900), rated("idle", 1800), rated("active", 1700, deals=1)
    Rating.objects.filter(player=idle).update(played_at=timezone.now() - timedelta(days=31))
    changes.ban(banned)
    assert listed(client, "rating") == [(1, "active")]
    assert "Provisional" in client.get("/boards/rating/").text
    assert client.get(f"/api/v1/players/{banned.pk}").status_code == 404
    assert client.get(f"/api/v1/players/{idle.pk}").json()["rating"] == 1800
    changes.lift_ban(banned)
    assert listed(client, "rating") == [(1, "banned"), (2, "active")]


def test_only_a_settled_rating_stands_beside_a_name(client, daily):
    for player in (rated("old hand", 1650), rated("new hand", 1450, deals=1)):
        finish(player, daily, 0)
    for address in ("/daily/today/", "/daily/today/sync/", "/together/?name=hand"):
        text = client.get(address).text.lower()
        assert ("rated 1,650" in text, "1,450" in text) == (True, False)


def test_every_deal_is_listed_with_the_score_made_and_the_one_expected(ann, client, monkeypatch):
    monkeypatch.setattr(profiles, "DEALS_A_PAGE", 3)
    for back, score in ((6, 100), (5, 990), (4, 990), (3, 990)):
        past_daily(back, {ann: score})
    past_daily(2, {ann: 765}, house=dict.fromkeys(HOUSE, 900))
    rate_all()
    address = f"/players/{ann.pk}/rating/"
    assert address in client.get(f"/players/{ann.pk}/").text

    pages = [client.get(address, {"page": number}) for number in (1, 2, 3)]

    changes = [change for page in pages for change in page.context["changes"]]
    assert [change.day for change in changes] == [days_ago(back) for back in range(2, 7)]
    assert NEWCOMER.rating + sum(change.by for change in changes) == round(rating_of(ann))
    assert all((each.by > 0) == (each.score > each.expected) for each in changes)
    assert changes[0].by < 0
    assert f"Scored 765, expected {changes[0].expected}" in pages[0].text
    assert [">Older<" in page.text for page in pages] == [True, False, False]
    assert client.get(address, {"page": "x"}).status_code == 400


def test_a_players_own_data_holds_their_rating_and_its_history(ann):
    deal = past_daily(2, {ann: 850})
    rate_all()
    own = json.loads(signed_in(ann).post("/accounts/export/").getvalue())["rating"]
    [step] = own["history"]
    assert (step["deal"], step["score"]) == (str(deal), 850)
    assert step["rating"] == own["rating"] == round(rating_of(ann))


def test_no_rating_tells_of_a_deal_that_has_not_closed(ann, client, daily):
    add_house(make_daily(calendar.today() + timedelta(days=1)))
    finish(ann, add_house(daily))
    with time_machine.travel(daily.public_at - timedelta(seconds=1), tick=False):
        rate_all()
        assert client.get(f"/api/v1/players/{ann.pk}").json()["deals"] == 0
        assert listed(client, "rating") == []
