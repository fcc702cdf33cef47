"""A league's tournament lists those whom the league's other tables do."""

import pytest

from accounts import changes
from game import play
from leaderboard.boards import feed
from leaderboard.leagues import membership, owning
from tests.support.clients import signed_in
from tests.support.results import listed
from tests.support.tournaments import begin, close, make_tournament, score, standings_of

pytestmark = pytest.mark.usefixtures("requested_tasks")

GOINGS = {
    "removed": lambda league, member: owning.remove(league, member.pk),
    "left": lambda league, member: membership.leave(league.pk, member),
    "banned": lambda league, member: changes.ban(member),
}


@pytest.fixture
def cup(ann, bob):
    league = membership.join(owning.create(ann, "Club").invitation, bob)
    return make_tournament(ann, league=league)


@pytest.mark.parametrize("going", GOINGS)
def test_one_who_goes_while_it_runs_is_in_none_of_its_tables(cup, ann, bob, going):
    score(bob, cup, cards=5)
    own = score(ann, cup, cards=3)
    GOINGS[going](cup.league, bob)
    close(cup)
    client, address = signed_in(ann), cup.get_absolute_url()

    pages = [address + each for each in ("", "sync/", "csv/", "1/", "1/sync/")]
    for page in map(client.get, [*pages, f"/games/{own.pk}/compare/"]):
        assert (page.status_code, "bob" in page.text) == (200, False), page.request["PATH_INFO"]
    shown = client.get(address).context
    [step] = shown["podium"]
    assert (step.rank, [each.pk for each in step.named], step.others) == (1, [ann.pk], 0)
    assert shown["entrants"] == client.get(f"{address}1/sync/").json()["finished"] == 1
    assert listed(client, f"tournaments/{cup.pk}") == [(1, "ann")]
    assert client.get(f"{address}players/{bob.pk}/").status_code == 404
    result = client.get(f"/games/{own.pk}/result/").context
    assert (result["rank"], result["players"]) == (1, 1)


@pytest.mark.parametrize("going", ["removed", "left"])
def test_one_who_has_gone_is_offered_no_members_game_to_compare(cup, ann, bob, going):
    score(ann, cup, cards=3)
    page, client = f"/games/{score(bob, cup, cards=5).pk}/compare/", signed_in(bob)

    def offered():
        return len(client.get(page).context["best"]), client.get(f"{page}?player=ann").status_code

    assert offered() == (1, 302)
    GOINGS[going](cup.league, bob)
    assert offered() == (0, 200)


def test_a_games_link_shows_a_stranger_no_other_player_of_a_private_tournament(client, ann, bob):
    cup = make_tournament(ann)
    score(ann, cup, cards=3)
    game = score(bob, cup, cards=3)
    close(cup)
    assert not client.get(f"/games/{game.pk}/compare/").context["best"]
    assert signed_in(bob).get(f"/games/{game.pk}/compare/").context["best"]


@pytest.mark.parametrize(("going", "stays"), [("removed", 0), ("left", 1), ("banned", 0)])
def test_only_one_who_leaves_stays_in_a_past_tournament(cup, bob, going, stays):
    score(bob, cup, cards=3)
    cup.league.memberships.update(joined_at=cup.starts_at.replace(year=2020))
    close(cup)
    GOINGS[going](cup.league, bob)
    assert len(standings_of(cup)) == stays


@pytest.mark.parametrize("going", ["removed", "left"])
def test_a_game_in_progress_ends_and_no_other_does(
    cup, ann, bob, going, django_capture_on_commit_callbacks
):
    game, others = begin(bob, cup), [begin(ann, cup), begin(bob, make_tournament(ann))]
    with django_capture_on_commit_callbacks(execute=True):
        GOINGS[going](cup.league, bob)

    assert not play.move(game, game.v, "sa").applied
    assert all(play.reload(each).is_playing for each in others)
    client = signed_in(bob)
    result = client.get(f"/games/{game.pk}/result/").text
    assert ("no longer in this tournament" in result, "1st" in result) == (True, False)
    assert "Your game was ended" in result
    assert client.post(f"{cup.get_absolute_url()}2/start/").status_code == 404


def test_open_boards_follow_a_ban_its_lifting_and_a_removal(
    open_socket, cup, ann, bob, monkeypatch
):
    monkeypatch.setattr(feed, "SECONDS_BETWEEN_UPDATES", 0.01)
    score(bob, cup, cards=3)
    sockets = [open_socket(f"/ws/boards/tournaments/{cup.pk}/{deal}", ann) for deal in ("", "1/")]

    def players():
        return [socket.receive()["players"] for socket in sockets]

    assert players() == [1, 1]
    changes.ban(bob)
    assert players() == [0, 0]
    changes.lift_ban(bob)
    assert players() == [1, 1]
    owning.remove(cup.league, bob.pk)
    assert players() == [0, 0]
