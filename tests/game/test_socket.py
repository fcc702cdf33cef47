import json
import random
import threading

import pytest
from django.db import OperationalError
from websockets.exceptions import InvalidStatus

from game import access, advisor, play
from game.engine import STOCK_CARDS
from game.models import Game
from game.realtime import protocol
from game.realtime.broadcasts import announce
from game.service import advisors
from game.wording import say
from tests.support.advisors import advisor_held
from tests.support.clients import signed_in
from tests.support.factories import finish, make_deal, play_moves, start, winnable_deal
from tests.support.waiting import eventually


@pytest.fixture
def game(site, ann):
    return start(ann, make_deal(cards=STOCK_CARDS))


@pytest.fixture
def join(open_socket):
    """A socket on a game, with its first message read."""

    def join_as(game, user):
        socket = open_socket(f"/ws/games/{game.pk}/", user)
        socket.first = socket.receive()
        return socket

    return join_as


@pytest.fixture
def socket(join, game, ann):
    return join(game, ann)


def test_connecting_and_sync_give_the_state(socket, game):
    expected = {
        "type": "state",
        "game": game.pk,
        "v": 0,
        "status": "playing",
        "score": 0,
        "hints": 0,
        "view": {
            "level": "classic",
            "turned": "2",
            "next": None,
            "stock": 47,
            "foundations": [1, 1, 1, 1],
            "piles": ["", "", "", ""],
            "seen": "2",
            "moves": [],
        },
        "legal": ["s1", "sa", "sb", "sc", "sd", "resign"],
    }
    for state in (socket.first, socket.ask(type="sync")):
        assert {name: state[name] for name in expected} == expected


def test_a_move_is_stored_by_the_time_it_is_acknowledged(socket):
    state = socket.ask(type="move", v=0, move="s1")
    stored = Game.objects.get()
    assert (state["v"], state["score"]) == (stored.v, stored.score) == (1, 15)


def test_a_resent_move_does_not_bury_the_next_card(socket):
    states = [socket.ask(type="move", v=0, move="sc") for _ in range(2)]
    assert [state["view"]["piles"] for state in states] == [["", "", "2", ""]] * 2
    assert "refused" not in states[1]


def test_an_illegal_move_is_refused_with_the_reason(socket):
    state = socket.ask(type="move", v=0, move="s3")
    reason = "+3 needs the 6 next, not the 2."
    assert (state["v"], state["refused"]) == (0, {"v": 0, "move": "s3", "reason": reason})


def test_two_tabs_sending_the_same_v_end_up_with_one_move(socket, join, game, ann):
    other = join(game, ann)
    socket.send(type="move", v=0, move="sa")
    other.send(type="move", v=0, move="sb")
    views = [socket.receive()["view"], other.receive()["view"]]
    assert views[0]["moves"] == views[1]["moves"] == Game.objects.get().moves
    assert len(views[0]["moves"]) == 1


def test_another_tab_hears_each_move_and_can_go_on(socket, join, game, ann):
    other = join(game, ann)
    socket.ask(type="move", v=0, move="sa")
    assert other.play(other.receive(), ["a1"])["v"] == socket.receive()["v"] == 2


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("{", "bad_json"),
        ("[1]", "bad_json"),
        ("[" * 4000, "too_deep"),
        ('{"type": "sync", "x": [[[[[[[[]]]]]]]]}', "too_deep"),
        (b"\x00\x01", "bad_json"),
        ("{}", "unknown_type"),
        ('{"type": "dance"}', "unknown_type"),
        ('{"type": ["move"]}', "unknown_type"),
        ('{"type": "move", "move": "sa"}', "bad_field"),
        ('{"type": "move", "v": "0", "move": "sa"}', "bad_field"),
        ('{"type": "move", "v": false, "move": "sa"}', "bad_field"),
        ('{"type": "move", "v": 0.0, "move": "sa"}', "bad_field"),
        ('{"type": "move", "v": 0, "move": ["sa"]}', "bad_field"),
        ('{"type": "move", "v": 0, "move": "\\ud800"}', "bad_move"),
        ('{"type": "move", "v": 0, "move": "expire"}', "bad_move"),
        ('{"type": "hint", "v": -1}', "bad_field"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_malformed_message_gets_an_error_and_changes_nothing(socket, frame, code):
    socket.connection.send(frame)
    error = socket.receive()
    assert (error["type"], error["code"]) == ("error", code)
    assert socket.ask(type="sync")["v"] == 0


def test_an_oversized_frame_closes_with_1009(socket):
    socket.send(type="move", v=0, move="sa", padding="x" * 5000)
    assert socket.close_code() == 1009
    assert Game.objects.get().v == 0


@pytest.mark.parametrize(
    "origin", ["https://example.org", "http://127.0.0.1:1", "null", "http://["]
)
def test_a_foreign_origin_is_turned_away(open_socket, game, ann, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(f"/ws/games/{game.pk}/", ann, origin=origin)


@pytest.mark.parametrize("path", ["/ws/games/0123456789abcdef/", "/ws/games/%00/", "/ws/", "/"])
def test_an_unknown_game_or_route_closes_with_4404(open_socket, path):
    socket = open_socket(path)
    assert (socket.receive()["code"], socket.close_code()) == ("not_found", 4404)


def test_an_open_daily_is_watched_only_after_ones_own_attempt(site, join, daily, ann, bob):
    game = start(ann, daily)
    start(bob, daily)
    early = join(game, bob)
    assert (early.first["code"], early.close_code()) == ("deal_guarded", 4403)

    finish(bob, daily, 0)
    watcher = join(game, bob)
    assert watcher.ask(type="move", v=0, move="sa")["code"] == "not_your_game"
    assert watcher.ask(type="hint", v=0)["code"] == "not_your_game"
    join(game, ann).ask(type="move", v=0, move="sb")
    assert watcher.receive()["view"]["moves"] == ["sb"]


def test_a_failed_write_is_not_acknowledged(socket, monkeypatch):
    def fail(*args, **kwargs):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(play.turns, "write", fail)
        patch.setattr(play.sql, "update_if_unchanged", fail)
        patch.setattr(play.sql, "rows_of", fail)
        assert socket.ask(type="move", v=0, move="sa")["code"] == "unavailable"
    assert socket.ask(type="move", v=0, move="sa")["v"] == 1


@pytest.mark.parametrize("level", ["classic", "peek"])
def test_no_frame_or_page_of_a_whole_game_depends_on_a_face_down_card(site, join, ann, level):
    """Whatever is sent stays the same when the cards face down are swapped for others."""
    deal = make_deal(level=level)
    game, client, rng = start(ann, deal), signed_in(ann), random.Random(1)
    cards, shown = deal.cards, 1 + (level == "peek")

    def sent():
        frame = join(game, ann).first
        page = client.get(game.get_absolute_url()).content.decode()
        embedded = json.loads(page.split('id="state" type="application/json">')[1].split("</")[0])
        states = [frame, embedded, client.get(f"/api/v1/games/{game.pk}").json()]
        return [state | {"elapsed_ms": 0} for state in states], page

    socket = join(game, ann)
    state = socket.first
    for number, move in enumerate(deal.solution):
        hidden = cards[shown:]
        assert state["view"]["seen"] + (state["view"]["next"] or "") == cards[:shown]
        if number % 8 == 0:
            states, page = sent()
            assert len(hidden) < 8 or hidden[:8] not in page
            deal.cards = cards[:shown] + "".join(rng.sample(hidden, len(hidden)))
            deal.save()
            assert sent()[0] == states == [state | {"elapsed_ms": 0}] * 3
            deal.cards = cards
            deal.save()
        state = socket.play(state, [move])
        shown += move[0] == "s"
    assert state["status"] == "won"


def test_a_hint_is_charged_before_it_is_sent_and_only_once(socket):
    socket.play(socket.first, ["s1", "s1"])
    hint = socket.ask(type="hint", v=2)
    stored = Game.objects.get()
    advice = advisor.advise(stored.position.view())
    assert (stored.hint_count, stored.score, stored.v) == (1, 5, 2)
    expected = {"type": "hint", "v": 2, "score": 5, "hints": 1, "locked": []}
    assert {
        name: hint[name] for name in hint.keys() - {"marks", "mark", "cards", "debt"}
    } == expected | {
        "move": advice.move,
        "reason": say(*advice.reason),
        "chance": pytest.approx(advice.chance),
    }
    assert socket.ask(type="hint", v=2) == hint


def test_reordering_the_face_down_cards_changes_no_hint(site, join, ann):
    cards, line = winnable_deal(7)
    shown = 1 + sum(move[0] == "s" for move in line[:25])
    tails = [cards[shown:], cards[shown:][::-1], "".join(sorted(cards[shown:]))]
    games = [play_moves(start(ann, make_deal(cards=cards[:shown] + t)), line[:25]) for t in tails]
    given = [join(game, ann).ask(type="hint", v=25) for game in games]
    assert given[0]["type"] == "hint"
    assert given == [given[0]] * 3


def test_a_hint_is_free_when_it_is_stale_or_no_card_can_move(socket):
    state = socket.play(socket.first, ["sb", *["sa"] * 47, "b1"])
    assert socket.ask(type="hint", v=0)["type"] == "state"
    assert socket.ask(type="hint", v=state["v"])["code"] == "no_hint"
    assert Game.objects.get().hint_count == 0


def test_a_slow_hint_delays_no_move_and_a_full_pool_charges_nothing(
    socket, join, game, ann, monkeypatch, tmp_path
):
    monkeypatch.setattr(advisors.HINTS, "places", places := threading.Semaphore(1))
    with advisor_held(tmp_path):
        socket.send(type="hint", v=0)
        eventually(lambda: places._value == 0)
        assert join(game, ann).ask(type="hint", v=0)["code"] == "hints_busy"
        assert socket.ask(type="move", v=0, move="sa")["v"] == 1
    assert socket.receive()["type"] == "state"
    assert Game.objects.get().hint_count == 0


def test_signing_out_ends_that_sessions_sockets_only(open_socket, socket, game, ann):
    client = signed_in(ann)
    leaving = open_socket(f"/ws/games/{game.pk}/", session=client.cookies["sessionid"].value)
    leaving.receive()
    client.post("/accounts/logout/")
    assert leaving.close_code() == 4401
    assert socket.ask(type="sync")["type"] == "state"


@pytest.mark.parametrize("change", [{"password": "changed"}, {"is_active": False}])
def test_a_new_password_or_a_ban_ends_open_sockets(socket, ann, change):
    vars(ann).update(change)
    ann.save()
    assert socket.close_code() == 4401


@pytest.mark.parametrize("is_admitted", [True, False])
def test_a_move_made_while_a_socket_is_admitted_reaches_it_only_if_it_is(
    site, join, daily, ann, bob, monkeypatch, is_admitted
):
    game, admit = start(ann, daily), access.admit_to_table

    def move_then_admit(*args, **kwargs):
        announce(protocol.game_group(game.pk), protocol.state(play_moves(game, ["sa"])))
        admit(*args, **kwargs)

    monkeypatch.setattr(access, "admit_to_table", move_then_admit)
    first = join(game, ann if is_admitted else bob).first
    assert (first.get("v"), first.get("code")) == (
        (1, None) if is_admitted else (None, "deal_guarded")
    )
