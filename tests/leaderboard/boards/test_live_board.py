import asyncio
import threading

import pytest

from leaderboard.boards import feed, keys, sources
from leaderboard.contests import roster
from leaderboard.leagues import membership, owning
from leaderboard.profiles import people
from leaderboard.tournaments import scheduling
from tests.support.factories import make_deal, make_house_game, make_user
from tests.support.results import daily_of, days_ago, result
from tests.support.tournaments import HOUR, close, let_pass, make_tournament, score
from tests.support.waiting import eventually

TODAY = "/ws/boards/daily/today/"


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The pause between updates, which lasts while the event is clear."""
    over = threading.Event()
    over.set()
    over.begun = 0

    async def pause():
        over.begun += 1
        while not over.is_set():
            await asyncio.sleep(0.01)

    monkeypatch.setattr(feed, "pause", pause)
    yield over
    over.set()


def names(message):
    return [entry["player"] for entry in message["entries"]]


def first_update(socket, is_wanted):
    """One step, such as playing a game, may bring several."""
    return next(filter(is_wanted, iter(socket.receive, None)))


def opened(open_socket, path, user=None):
    socket = open_socket(path, user)
    assert socket.receive()["type"] == "board"
    return socket


def test_a_finish_reaches_every_socket_with_its_own_line(open_socket, ann, bob, daily):
    make_house_game(daily)
    guest, own = opened(open_socket, TODAY), opened(open_socket, TODAY, ann)

    game = result(ann, daily, cards=2)

    for_guest, for_ann = guest.receive(), own.receive()
    assert names(for_guest) == names(for_ann) == ["ann"]
    assert (for_guest["me"], for_guest["may_replay"]) == (None, False)
    assert (for_ann["me"]["game"], for_ann["may_replay"]) == (game.pk, True)
    assert [entry["player"] for entry in for_guest["house"]] == ["Test Bot"]
    assert guest.ask(type="sync") == for_guest


def test_finishes_during_a_pause_make_one_update_read_once(open_socket, daily, pauses, monkeypatch):
    sockets = [opened(open_socket, TODAY, make_user(f"watcher {n}")) for n in range(3)]
    pauses.clear()
    begun = pauses.begun
    sockets[0].ask(type="sync")
    eventually(lambda: pauses.begun > begun)
    reads, board = [], sources.DealBoard
    monkeypatch.setattr(sources, "DealBoard", lambda deal: reads.append(deal) or board(deal))

    for number in range(5):
        result(make_user(f"p{number}"), daily, cards=number)
    # Answered by the server's loop after it has heard of the last finish.
    assert sockets[0].ask(type="nonsense")["code"] == "unknown_type"
    pauses.set()

    assert [socket.receive()["players"] for socket in sockets] == [5, 5, 5]
    assert len(reads) == 1


def test_updates_respect_each_sockets_filters(open_socket, ann, bob, daily, pauses):
    people.follow(ann, bob)
    result(ann, daily, cards=0)
    result(make_user("cy"), daily, cards=3)
    queries = ("players=following", "hints=none", "size=1&page=2")
    following, unhinted, second = (opened(open_socket, f"{TODAY}?{q}", ann) for q in queries)

    result(bob, daily, cards=20, hint=True)

    assert names(following.receive()) == ["bob", "ann"]
    assert names(unhinted.receive()) == ["cy", "ann"]
    update = second.receive()
    assert (names(update), update["me"]["rank"]) == (["cy"], 3)


def test_a_board_of_friends_is_read_again_only_for_a_friends_result(
    open_socket, ann, bob, daily, monkeypatch
):
    people.follow(ann, bob)
    friends = opened(open_socket, f"{TODAY}?players=friends", ann)
    everyone = opened(open_socket, TODAY)
    reads, board = [], sources.DealBoard
    monkeypatch.setattr(sources, "DealBoard", lambda deal: reads.append(deal) or board(deal))

    result(make_user("cy"), daily, cards=3)
    assert names(everyone.receive()) == ["cy"]
    result(bob, daily, cards=1)
    assert (names(friends.receive()), names(everyone.receive())) == (["bob"], ["cy", "bob"])
    assert len(reads) == 3


def test_a_level_deals_board_is_live_and_loses_a_deleted_account(open_socket, ann):
    deal = make_deal()
    socket = opened(open_socket, f"/ws/boards{deal.get_absolute_url()}")

    result(ann, deal, cards=1)
    assert names(socket.receive()) == ["ann"]
    ann.delete()
    assert names(socket.receive()) == []


def test_a_feed_ends_with_its_last_socket(open_socket, daily):
    opened(open_socket, TODAY).close()

    eventually(lambda: keys.of_deal(daily.pk) not in feed.Feed._running)
    assert opened(open_socket, TODAY).ask(type="sync")["players"] == 0


def test_what_cannot_be_shown_closes_the_socket(open_socket, daily):
    daily_of(days_ago(-1))
    for path, code in (
        (f"/ws/boards/daily/{days_ago(-1)}/", 4404),
        ("/ws/boards/daily/soon/", 4400),
        ("/ws/boards/levels/classic/7/", 4404),
        (f"{TODAY}?page=0", 4400),
        (f"{TODAY}?players=following", 4403),
    ):
        assert open_socket(path).close_code() == code


@pytest.mark.parametrize("span", ["day", "week", "month"])
def test_a_leagues_table_is_live_for_as_long_as_one_is_a_member(open_socket, ann, bob, daily, span):
    league = owning.create(ann, "Club")
    path = f"/ws/boards/leagues/{league.pk}/{span}/today/"
    assert [open_socket(path, who).close_code() for who in (None, bob)] == [4404, 4404]
    owner = opened(open_socket, path, ann)

    result(bob, daily, cards=9)
    result(ann, daily, cards=1)
    assert names(owner.receive()) == ["ann"]
    membership.join(league.invitation, bob)
    assert names(owner.receive()) == ["bob", "ann"]

    member = opened(open_socket, path, bob)
    owning.remove(league, bob.pk)
    assert (member.close_code(), names(owner.receive())) == (4404, ["ann"])
    league.delete()
    assert owner.close_code() == 4404


def test_standings_follow_a_tournament_to_its_end(open_socket, ann, bob, requested_tasks):
    tournament = make_tournament(ann, wait=HOUR)
    path = f"/ws/boards{tournament.get_absolute_url()}"
    assert open_socket(f"{path}1/", ann).close_code() == 4404
    socket = opened(open_socket, path)
    roster.join(tournament, bob.pk)
    update = socket.receive()
    assert (update["phase"], update["entrants"], update["names"]) == ("waiting", 2, ["bob", "ann"])

    let_pass(tournament, HOUR)
    assert socket.ask(type="sync")["phase"] == "running"
    second_deal = opened(open_socket, f"{path}2/", bob)
    game = score(bob, tournament, 2, cards=3)
    update = first_update(socket, lambda update: update["entries"])
    own = first_update(second_deal, lambda update: update["me"])
    assert (update["entries"][0]["scores"], update["may_replay"]) == ([None, game.score], False)
    assert (own["me"]["game"], own["may_replay"]) == (game.pk, True)

    close(tournament)
    socket.send(type="sync")
    assert first_update(socket, lambda update: update["phase"] == "finished")["may_replay"]


def test_a_tournaments_sockets_close_with_the_right_to_it(open_socket, ann, bob, requested_tasks):
    league = membership.join(owning.create(ann, "Club").invitation, bob)
    tournament = make_tournament(ann, league=league)
    paths = [f"/ws/boards{tournament.get_absolute_url()}{deal}" for deal in ("", "1/")]
    assert [open_socket(path).close_code() for path in paths] == [4404, 4404]
    owners, members = ([opened(open_socket, path, who) for path in paths] for who in (ann, bob))

    membership.leave(league.pk, bob)
    assert [socket.close_code() for socket in members] == [4404, 4404]
    scheduling.cancel(tournament, ann)
    assert [socket.close_code() for socket in owners] == [4404, 4404]
