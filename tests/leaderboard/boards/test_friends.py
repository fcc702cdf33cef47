"""The result, the home page and the daily's board open on a player's own people."""

import pytest
from bs4 import BeautifulSoup

from accounts import changes
from leaderboard.boards import friends
from leaderboard.leagues import membership, owning
from leaderboard.profiles.people import follow
from tests.support.clients import signed_in
from tests.support.factories import make_house_game, make_user, start
from tests.support.results import listed, result

pytestmark = pytest.mark.usefixtures("requested_tasks")


def league_of(owner, *members, name="Club"):
    league = owning.create(owner, name)
    for member in members:
        membership.join(league.invitation, member)
    return league


def names(page, selector):
    return [each.text for each in page.select(f"{selector} bdi")]


def read(client, address):
    return BeautifulSoup(client.get(address).text, "html.parser")


def test_friends_are_those_followed_and_present_members_each_once(ann, bob, monkeypatch):
    zoe, left, banned, fan, former = map(make_user, ["zoe", "left", "banned", "fan", "former"])
    club = league_of(ann, bob, left, banned)
    league_of(bob, ann, zoe)
    league_of(bob, fan, name="Without ann")
    membership.leave(league_of(former, ann).pk, ann)
    membership.leave(club.pk, left)
    changes.ban(banned)
    follow(ann, zoe)
    follow(fan, ann)
    assert friends.friends_of(ann.pk) == [zoe, bob]
    monkeypatch.setattr(friends, "MOST_FRIENDS", 1)
    assert friends.friends_of(ann.pk) == [zoe]


@pytest.fixture
def played(ann, bob, daily):
    """Ann's game. Of her friends bob has finished, cy is playing and di has not begun."""
    cy, di = make_user("cy"), make_user("di")
    league_of(ann, bob, cy)
    follow(ann, di)
    make_house_game(daily)
    result(make_user("stranger"), daily, cards=30)
    result(bob, daily, cards=20)
    start(cy, daily)
    return result(ann, daily, cards=10)


@pytest.mark.parametrize("address", ["/", "/daily/today/", "/games/{}/result/"])
def test_a_page_opens_on_friends_with_who_has_not_played_and_each_replay(played, ann, bob, address):
    page = read(signed_in(ann), address.format(played.pk))
    assert names(page, ".scores") == ["bob", "ann"]
    assert [names(group, "li") for group in page.select(".absent")] == [["cy"], ["di"]]
    replay = f"/games/{played.deal.games.get(player=bob).pk}/replay/"
    assert page.select_one(".scores .watch a")["href"] == replay
    assert [tab.get_text(strip=True) for tab in page.select(".tabs > *")] == ["Friends", "Everyone"]


def test_everyone_is_the_second_tab_and_stays_chosen(played, ann):
    client = signed_in(ann)
    assert names(read(client, "/?players=all"), ".scores") == ["stranger", "bob", "ann"]
    board = read(client, "/daily/today/?players=all")
    assert names(board, ".scores") == ["stranger", "bob", "ann", "Test Bot"]
    assert all(link["href"].endswith("?players=all") for link in board.select(".segments a"))
    week = read(client, "/daily/today/").select(".segments a")[1]["href"]
    assert names(read(client, week), ".scores") == ["bob", "ann"]


def test_someone_with_nobody_sees_everyone_and_no_replay_before_their_own_game(played):
    page = read(signed_in(make_user("alone")), "/daily/today/")
    assert names(page, ".scores")[:3] == ["stranger", "bob", "ann"]
    assert not page.select(".watch")


def test_the_api_gives_friends_only_when_asked(played, ann, client):
    assert len(listed(signed_in(ann), "daily/today")) == 3
    assert listed(signed_in(ann), "daily/today", players="friends") == [(1, "bob"), (2, "ann")]
    assert client.get("/api/v1/leaderboards/daily/today?players=friends").status_code == 403
