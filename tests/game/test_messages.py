"""Marks, checks and hints, by socket and by POST: the two must answer alike."""

import random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from game import advisor, play
from game.engine import STOCK_CARDS, Position, shuffled_deal
from game.models import Game
from game.play import mark_log, turns
from game.service import limits
from game.service.viewer import Viewer
from tests.support.clients import signed_in
from tests.support.factories import make_deal, play_moves, start

# The stock begins 2 3 4 5 6 7. Backwards it begins with a king.
NO_MARKS = [[], [], [], []]
FOUR_PILES_HOME = [f"s{pile}" for pile in "abcd" for _ in range(12)]


class Poster:
    def __init__(self, game, client):
        self.address, self.client = f"/api/v1/games/{game.pk}/messages", client

    def post(self, body):
        return self.client.post(self.address, body, "application/json")

    def ask(self, **message):
        return self.post(message).json()


@pytest.fixture
def game(site, ann):
    return start(ann, make_deal(cards=STOCK_CARDS))


@pytest.fixture
def listen(open_socket):
    def joined(game, user=None, query=""):
        socket = open_socket(f"/ws/games/{game.pk}/{query}", user or game.player)
        socket.receive()
        return socket

    return joined


@pytest.fixture(params=["socket", "post"])
def connect(request, listen):
    if request.param == "socket":
        return listen
    return lambda game, user=None: Poster(game, signed_in(user or game.player))


def test_marks_are_set_changed_and_cleared_and_come_back_with_undo(connect, game):
    tab = connect(game)
    state = tab.ask(type="move", v=0, move="sa", mark=1)
    assert (state["marks"], state["marks_v"]) == ([[1], [], [], []], 1)
    state = tab.ask(type="move", v=1, move="sa", mark=1)
    assert (state["clashes"], state["view"]["moves"]) == ([[0, 0], [0, 1]], ["sa", "sa"])
    state = tab.ask(type="mark", v=2, card=[0, 1], mark=None)
    assert (state["v"], state["marks"][0], state["marks_v"], state["clashes"]) == (
        2,
        [1, None],
        3,
        [],
    )
    tab.ask(type="move", v=2, move="s2")
    tab.ask(type="move", v=3, move="sb")
    tab.ask(type="move", v=4, move="sb")
    assert tab.ask(type="marks", v=5, marks=[[1, 1], [1, 3], [], []])["marks_v"] == 4
    assert tab.ask(type="move", v=5, move="b2")["marks"] == [[1, 1], [1], [], []]
    assert tab.ask(type="move", v=6, move="undo")["marks"] == [[1, 1], [1, 3], [], []]
    assert connect(game).ask(type="sync")["marks"] == [[1, 1], [1, 3], [], []]


def test_a_bad_mark_says_why_and_changes_nothing(connect, game):
    tab = connect(game)
    before = tab.ask(type="move", v=0, move="sa", mark=1)
    for message, words in [
        ({"type": "move", "move": "sb", "mark": 5}, "1 to 4"),
        ({"type": "move", "move": "sb", "mark": "2"}, "1 to 4"),
        ({"type": "move", "move": "sb", "mark": 0}, "1 to 4"),
        ({"type": "move", "move": "a1", "mark": 1}, "parks"),
        ({"type": "move", "move": "resign", "mark": 1}, "parks"),
        ({"type": "mark", "card": [0, 0]}, "missing"),
        ({"type": "mark", "card": [0, 1], "mark": 2}, "No card"),
        ({"type": "mark", "mark": 2}, "[pile, depth]"),
        ({"type": "marks", "marks": NO_MARKS}, "[1, 0, 0, 0]"),
        ({"type": "marks", "marks": [[True], [], [], []]}, "1 to 4"),
    ]:
        error = tab.ask(v=1, **message)
        assert (error["type"], error["code"]) == ("error", "bad_mark"), message
        assert words in error["message"]
    assert tab.ask(type="sync") | {"elapsed_ms": 0} == before | {"elapsed_ms": 0}


def test_a_resent_or_stale_mark_applies_nothing_and_an_ended_game_keeps_its_marks(connect, game):
    tab = connect(game)
    for _ in range(2):
        assert tab.ask(type="move", v=0, move="sa", mark=1)["marks_v"] == 1
    for _ in range(2):
        state = tab.ask(type="mark", v=1, card=[0, 0], mark=4, marks_v=1)
        assert (state["marks_v"], "refused" in state) == (2, False)
    assert tab.ask(type="mark", v=0, card=[0, 0], mark=3)["marks"][0] == [4]
    tab.ask(type="move", v=1, move="resign")
    assert tab.ask(type="mark", v=2, card=[0, 0], mark=3)["code"] == "game_over"


def test_only_the_player_marks_or_checks_but_a_spectator_sees_marks(connect, game, bob):
    connect(game).ask(type="move", v=0, move="sa", mark=1)
    watcher = connect(game, bob)
    assert watcher.ask(type="sync")["marks"][0] == [1]
    for kind in ("mark", "marks", "check", "hint", "move"):
        error = watcher.ask(type=kind, v=1, card=[0, 0], mark=None, marks=NO_MARKS, move="sa")
        assert error["code"] == "not_your_game"


def test_a_marked_move_is_one_write(game):
    with CaptureQueriesContext(connection) as queries:
        assert play.move(game, 0, "sa", 1).game.marks[0] == (1,)
    assert len(queries) == 1


def test_two_tabs_never_overwrite_marks_that_they_have_not_seen(listen, game):
    game = play_moves(game, ["sa", "sb"])
    first, second = listen(game), listen(game)
    first.ask(type="mark", v=2, card=[0, 0], mark=1)
    refused = second.ask(type="marks", v=2, marks=[[None], [2], [], []])
    assert (refused["marks"][:2], refused["refused"]["move"]) == ([[1], [None]], None)
    assert second.ask(type="mark", v=2, card=[1, 0], mark=2)["marks"][:2] == [[1], [2]]
    assert "refused" in first.ask(type="mark", v=2, card=[1, 0], mark=4, marks_v=1)
    second.ask(type="mark", v=2, card=[1, 0], mark=1)
    assert first.ask(type="move", v=2, move="sc", mark=1)["marks"] == [[1], [1], [1], []]


def test_a_change_of_marks_alone_is_pushed_only_to_those_who_asked(listen, game):
    game = play_moves(game, ["sa"])
    asked, plain = listen(game, query="?marks"), listen(game)
    poster = Poster(game, signed_in(game.player))
    poster.ask(type="mark", v=1, card=[0, 0], mark=1)
    poster.ask(type="move", v=1, move="sb")
    assert [asked.receive()["v"], asked.receive()["v"], plain.receive()["v"]] == [1, 2, 2]


def test_marks_go_into_the_replay_the_export_and_a_fork(game, ann):
    game = play.move(play.move(game, 0, "sa", 1).game, 1, "sb", 2).game
    game = play_moves(play.mark_card(game, 2, [0, 0], 4).game, ["resign"])
    client, changes = signed_in(ann), [[1, 0, 1], [2, 1, 2], [2, 0, 4]]
    assert client.get(f"/api/v1/games/{game.pk}/replay").json()["marks"] == changes
    assert f'"marks":{changes}'.replace(" ", "") in "".join(
        client.post("/accounts/export/").getvalue().decode().split()
    )
    client.post(f"/games/{game.pk}/fork/", {"move": 1})
    assert Game.objects.get(mode="fork").marks == ((1,), (), (), ())


def test_the_log_of_marks_is_bounded(game, monkeypatch):
    monkeypatch.setattr(mark_log, "MAX_ENTRIES", 5)
    game = play.move(play.move(game, 0, "sa").game, 1, "sb", 2).game
    for mark in [1, 2, 3, 4] * 3:
        game = play.mark_card(game, game.v, [0, 0], mark).game
        game = play_moves(game, ["a1", "undo"])
        assert len(game.mark_log) <= 5
    assert game.marks[:2] == ((4,), (2,))


def test_a_check_is_free_and_the_same_whatever_the_marks(connect, game):
    tab = connect(game)
    tab.ask(type="move", v=0, move="sa")
    assert tab.ask(type="check", v=1)["locked"] == []
    assert tab.ask(type="check", v=0)["type"] == "state"
    game = play_moves(play.reload(game), ["sa"] * 11)
    unmarked = tab.ask(type="check", v=12)
    assert unmarked["locked"] == [
        list(card) for card in advisor.find_lock(game.position.view()).cards
    ]
    assert not unmarked["may_go_back"]
    tab.ask(type="sync")
    assert tab.ask(type="marks", v=12, marks=[[1] * 12, [], [], []])["marks_v"] == 1
    assert tab.ask(type="check", v=12) == unmarked
    assert play.reload(game).hint_count == 0


def test_full_marks_without_a_clash_spare_the_search(connect, game, monkeypatch):
    monkeypatch.delattr(advisor, "find_lock")
    tab = connect(game)
    tab.ask(type="move", v=0, move="sa", mark=1)
    assert tab.ask(type="check", v=1)["locked"] == []


def test_a_hint_is_repeated_without_work_whatever_the_marks(connect, game, monkeypatch):
    tab = connect(play_moves(game, ["sa", "sb"]))
    hint = tab.ask(type="hint", v=2)
    assert [len(pile) for pile in hint["marks"]] == [1, 1, 0, 0]
    assert (hint["score"], hint["debt"]) == (0, 25)
    monkeypatch.delattr(advisor, "advise")
    tab.ask(type="mark", v=2, card=[0, 0], mark=3)
    tab.ask(type="move", v=2, move="a1")
    assert tab.ask(type="move", v=3, move="undo")["debt"] == 25
    assert tab.ask(type="hint", v=4) == hint | {"v": 4}


def test_a_hint_is_free_once_the_rest_plays_out_but_not_in_a_locked_endgame(connect, site, ann):
    clear = play_moves(start(ann, make_deal(cards=STOCK_CARDS[::-1])), FOUR_PILES_HOME)
    locked = play_moves(start(ann, make_deal(cards=STOCK_CARDS)), ["sb", *["sa"] * 47])
    assert [connect(each).ask(type="hint", v=48)["hints"] for each in (clear, locked)] == [0, 1]


def test_the_state_tells_of_a_lost_rank_and_of_the_end_of_undo(connect, game, monkeypatch):
    tab = connect(game)
    assert tab.ask(type="move", v=0, move="sa")["ranked"]
    play.note_stock_shown(Viewer(game.player_id), game.deal, unrank=True)
    monkeypatch.setattr(turns, "MAX_LOG_LENGTH", 2)
    state = tab.ask(type="move", v=1, move="a1")
    assert (state["ranked"], "undo" in state["legal"]) == (False, False)


def test_a_post_has_the_sockets_limits_and_needs_the_csrf_token(game, monkeypatch):
    tab = Poster(game, signed_in(game.player))
    for body, status, code in [
        ("{", 400, "bad_json"),
        ("[]", 400, "bad_json"),
        ("[" * 20 + "]" * 20, 400, "too_deep"),
        ({"type": "shuffle"}, 400, "unknown_type"),
        ({"type": "sync", "padding": "x" * 4096}, 413, "too_large"),
    ]:
        response = tab.post(body)
        assert (response.status_code, response.json()["code"]) == (status, code)
    assert Poster(game, Client(enforce_csrf_checks=True)).ask(type="sync")["code"] == "csrf"
    monkeypatch.setattr(limits, "POSTED_MESSAGES", limits.Rate("messages", 0, "minute"))
    response = tab.post({"type": "sync"})
    assert (response.status_code, "Retry-After" in response) == (429, True)


@pytest.mark.parametrize(("also_sees", "ranked"), [(False, True), (True, False)])
def test_watching_ones_own_game_while_signed_out_does_not_unrank_it(
    game, client, bob, also_sees, ranked
):
    assert "Sign in" in client.get(game.get_absolute_url()).text
    Poster(game, client).ask(type="sync")
    if also_sees:
        client.get(f"/games/{play_moves(start(bob, game.deal), ['resign']).pk}/replay/")
    client.force_login(game.player)
    assert play.reload(game).ranked == ranked


def test_a_first_hint_speaks_of_no_earlier_plan(db, ann):
    position = Position.start(shuffled_deal(rng := random.Random(4)))
    while advisor.advise(position.view()).reason[-1]["kind"] != "new_plan":
        position = position.play(rng.choice(position.card_moves()))
    game = play_moves(start(ann, make_deal(cards=position.deal)), position.moves)
    assert "New plan" not in Poster(game, signed_in(ann)).ask(type="hint", v=game.v)["reason"]
