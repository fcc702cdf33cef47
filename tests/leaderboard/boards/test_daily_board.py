import pytest

from tests.support.clients import signed_in
from tests.support.factories import finish, make_house_game, make_user, start

TODAY = "/api/v1/leaderboards/daily/today"


def ranks(entries):
    return [(entry["rank"], entry["player"]) for entry in entries]


def test_equal_scores_share_a_rank_and_are_listed_by_who_finished_first(client, daily):
    for name, moves in [("last", 0), ("early", 50), ("best", None), ("late", 50)]:
        finish(make_user(name), daily, moves)
    start(make_user("unfinished"), daily)
    board = client.get(TODAY).json()
    assert ranks(board["entries"]) == [(1, "best"), (2, "early"), (2, "late"), (4, "last")]
    assert board["me"] is None


def test_bots_stand_apart_and_take_no_rank(client, daily, ann):
    make_house_game(daily)
    finish(ann, daily, 0)
    board = client.get(TODAY).json()
    assert (ranks(board["entries"]), ranks(board["house"])) == ([(1, "ann")], [(None, "Test Bot")])


def test_the_players_own_row_is_always_shown(daily, ann):
    for number in range(52):
        finish(make_user(f"player{number}"), daily, 0)
    finish(ann, daily, 0)
    client = signed_in(ann)
    first, second = client.get(TODAY).json(), client.get(f"{TODAY}?page=2").json()
    assert (len(first["entries"]), len(second["entries"])) == (50, 3)
    assert first["me"] == second["entries"][-1]
    for path in ("/", "/daily/today/", "/daily/today/?page=2"):
        assert client.get(path).text.count('class="mine"') == 1


def test_replay_links_appear_once_ones_own_attempt_has_ended(daily, ann, bob):
    link, client = f"/games/{finish(bob, daily).pk}/replay/", signed_in(ann)
    assert link not in client.get("/daily/today/").text
    finish(ann, daily, 0)
    assert link in client.get("/daily/today/").text


@pytest.mark.parametrize(
    ("tail", "status"),
    [("2027-02-30", 400), ("yesterday", 400), ("1999-01-01", 404), ("today?page=0", 400)],
)
def test_a_bad_day_or_page_is_explained(client, daily, tail, status):
    response = client.get(f"/api/v1/leaderboards/daily/{tail}")
    assert (response.status_code, set(response.json())) == (status, {"code", "message"})
