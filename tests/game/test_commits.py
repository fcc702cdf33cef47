"""Moves that share a commit."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import psycopg
import pytest
import time_machine
from django.utils import timezone

from game import play
from game.engine import STOCK_CARDS
from game.models import Game
from game.play import sql
from game.play.turns import DEADLINE_STEP
from game.realtime.commits import Commits
from game.realtime.conversation import Conversation
from game.realtime.database import release_connections
from tests.support.clients import Visitor
from tests.support.factories import make_deal, make_user, play_moves, start
from tests.support.waiting import eventually

STORED = [*sql.PLAIN, "status", "deadline"]


def stored_together(*changes):
    async def store():
        commits = Commits()
        while not commits._is_open:
            await asyncio.sleep(0.01)
        try:
            return await asyncio.gather(*map(commits.store, changes))
        finally:
            commits._task.cancel()
            await asyncio.wait([commits._task])
            await release_connections()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, store()).result(60)


def fields_of(game):
    return [getattr(game, name) for name in STORED]


@pytest.fixture
def games(transactional_db):
    deal = make_deal(cards=STOCK_CARDS)
    return [start(make_user(name), deal) for name in ("ann", "bob", "cat")]


def test_each_game_is_stored_as_its_player_is_told(games):
    moves = [("s1", None), ("sa", 3), ("sb", None)]
    changes = [play.plain_move(game, 0, *move) for game, move in zip(games, moves, strict=True)]
    assert stored_together(*changes) == [True] * 3
    stored = [Game.objects.get(pk=game.pk) for game in games]
    assert [fields_of(game) for game in stored] == [fields_of(each.applied()) for each in changes]
    assert [game.moves for game in stored] == [["s1"], ["sa"], ["sb"]]
    assert (stored[0].score, stored[1].marks[0]) == (15, (3,))


def test_of_two_moves_for_one_game_one_is_stored(games):
    moves = ["sa", "sb"]
    stored = stored_together(*(play.plain_move(games[0], 0, move) for move in moves))
    assert sorted(stored) == [False, True]
    assert Game.objects.get(pk=games[0].pk).moves == [moves[stored.index(True)]]


@pytest.mark.parametrize("change", [{"v": 1}, {"hint_count": 1}, {"marks_v": 1}, {"ranked": None}])
def test_a_move_from_an_outdated_copy_is_left_out(games, change):
    changes = [play.plain_move(game, 0, "sa") for game in games]
    change = {"ranked": not games[1].ranked} if "ranked" in change else change
    Game.objects.filter(pk=games[1].pk).update(**change)
    assert stored_together(*changes) == [True, False, True]


def test_a_deadline_moves_in_steps_and_only_the_long_way(games):
    game = games[0]
    with time_machine.travel(timezone.now() + DEADLINE_STEP - timedelta(minutes=1)):
        assert play.plain_move(game, 0, "sa")
        game = play_moves(game, ["sa"])
    assert game.deadline == games[0].deadline
    with time_machine.travel(timezone.now() + DEADLINE_STEP + timedelta(minutes=1)):
        assert play.plain_move(game, 1, "sa") is None
        assert play_moves(game, ["sa"]).deadline > game.deadline + DEADLINE_STEP


def test_an_ending_takes_the_long_way(games):
    assert play.plain_move(games[0], 0, "resign") is None


def test_on_postgresql_a_locked_game_holds_up_no_other_and_a_cut_line_loses_nothing(stack):
    url, query = stack.seed().serve().url, stack.postgres.query
    visitors = [Visitor(url).sign_up(name) for name in ("ann", "bob")]
    locked, free = (each.start(mode="daily")["game"] for each in visitors)
    lines = "FROM pg_stat_activity WHERE query LIKE '_UPDATE%%jsonb_array_elements%%'"
    with closing(visitors[0].socket(locked)) as ann, closing(visitors[1].socket(free)) as bob:
        ann.receive()
        state = bob.receive()
        with psycopg.connect(stack.postgres.url) as other:
            other.execute("SELECT FROM game_game WHERE id = %s FOR UPDATE", [locked])
            ann.send(type="move", v=0, move="sa")
            state = bob.play(state, ["sa", "sb"])
        assert ann.receive()["v"] == 1

        assert query(f"SELECT pg_terminate_backend(pid) {lines}") == [(True,)]
        state = bob.play(state, ["sc", "sd"])
        eventually(lambda: query(f"SELECT pid {lines}"))
        assert bob.play(state, ["sa"])["v"] == 5
    [(log,)] = query(f"SELECT log FROM game_game WHERE id = '{free}'")
    assert [move for move, _ in log] == ["sa", "sb", "sc", "sd", "sa"]


def test_a_hint_leaves_the_next_move_its_short_cut(games):
    conversation = Conversation(games[0].owner, games[0], marks_seen=0)
    question = conversation.plain_hint({"v": 0})
    assert question.answer(question.think()).message["hints"] == 1
    assert conversation.plain_hint({"v": 0}) is None
    assert stored_together(conversation.plain_move({"v": 0, "move": "sa"})) == [True]


def test_a_hint_takes_no_short_cut_from_a_copy_that_its_client_has_left_behind(games):
    ann, bob, _ = games
    assert Conversation(ann.owner, ann, marks_seen=0).plain_hint({"v": 1}) is None
    assert Conversation(ann.owner, ann, marks_seen=1).plain_hint({"v": 0}) is None
    assert Conversation(bob.owner, ann, marks_seen=0).plain_hint({"v": 0}) is None


def test_a_hint_from_two_outdated_copies_is_charged_once(games):
    tabs = [Conversation(games[0].owner, games[0], marks_seen=0) for _ in range(2)]
    for question in [tab.plain_hint({"v": 0}) for tab in tabs]:
        assert question.answer(question.think()).message["hints"] == 1
    assert len(Game.objects.get(pk=games[0].pk).hints) == 1


@pytest.mark.parametrize(
    "change",
    [{"ranked": False}, {"bot_ranked": True}, {"stock_seen": True}, {"player": None, "guest": "g"}],
)
def test_an_ending_from_an_outdated_copy_reports_the_game_as_it_is_stored(games, change):
    stored = Game.objects.filter(pk=games[0].pk)
    stored.update(ranked=change == {"ranked": False})
    outdated = stored.get()
    stored.update(**change)
    ended = play.move(outdated, 0, "resign").game
    assert (ended.status, {name: getattr(ended, name) for name in change}) == ("resigned", change)
