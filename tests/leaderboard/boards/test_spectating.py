import asyncio
import threading
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from game.models import Game
from game.realtime import consumers
from game.realtime.sockets import PUSH_BACKLOG
from game.service.viewer import Viewer
from leaderboard.boards import spectating
from tests.support.clients import signed_in
from tests.support.factories import finish, make_user, play_moves, start


def listed(daily):
    return {each.game_id for each in spectating.playing_now(Viewer(), daily)}


def test_the_list_is_for_finishers_and_holds_those_active_lately(daily, ann, bob):
    playing = start(bob, daily)
    start(make_user("private", watchable=False), daily)
    idle = play_moves(start(make_user("idle"), daily), daily.solution[:1])
    Game.objects.filter(pk=idle.pk).update(started_at=timezone.now() - timedelta(hours=1))
    client, fragment = signed_in(ann), f"/playing-now/{daily.number}/"
    assert client.get(fragment).status_code == 403
    assert playing.pk not in client.get("/daily/today/").text
    finish(ann, daily, moves=0)
    assert listed(daily) == {playing.pk}
    assert playing.pk in client.get(fragment).text
    assert playing.pk in client.get("/daily/today/").text
    play_moves(Game.objects.get(pk=idle.pk), daily.solution[1:2])
    assert listed(daily) == {playing.pk, idle.pk}


def test_the_list_is_bounded_and_two_queries(daily, django_assert_num_queries):
    for number in range(spectating.LISTED + 2):
        start(make_user(f"player{number}"), daily)
    with django_assert_num_queries(2):
        assert len(listed(daily)) == spectating.LISTED


def test_the_switch_ends_watching_everywhere_until_the_game_ends(open_socket, daily, ann, bob):
    finish(ann, daily, moves=0)
    game, watcher, player = start(bob, daily), signed_in(ann), signed_in(bob)
    addresses = (game.get_absolute_url(), f"/api/v1/games/{game.pk}")
    socket, own = (open_socket(f"/ws/games/{game.pk}/", user) for user in (ann, bob))
    assert socket.receive()["type"] == "state"

    player.post("/accounts/watching/", {"watchable": "off"})
    assert socket.receive()["code"] == "not_watchable"
    assert socket.close_code() == open_socket(f"/ws/games/{game.pk}/", ann).close_code() == 4403
    assert [watcher.get(address).status_code for address in addresses] == [403, 403]

    player.post("/accounts/watching/", {"watchable": "on"})
    assert [watcher.get(address).status_code for address in addresses] == [200, 200]

    player.post("/accounts/watching/", {"watchable": "off"})
    own.play(own.receive(), ["resign"])
    assert watcher.get(f"/api/v1/games/{game.pk}/replay").status_code == 200


def test_a_silent_spectator_is_dismissed_though_the_news_was_lost(
    open_socket, daily, ann, bob, monkeypatch
):
    monkeypatch.setattr(consumers, "WATCHING_RECHECK_SECONDS", 0)
    finish(ann, daily, moves=0)
    game = start(bob, daily)
    socket, own = (open_socket(f"/ws/games/{game.pk}/", user) for user in (ann, bob))
    socket.receive()
    User.objects.filter(pk=bob.pk).update(watchable=False)
    own.play(own.receive(), daily.solution[:1])
    assert socket.close_code() == 4403


def test_a_stalled_spectator_holds_up_nobody(open_socket, daily, ann, bob, monkeypatch):
    slow_reader, flowing = make_user("slow"), threading.Event()
    send = consumers.GameConsumer.send

    async def send_when_flowing(self, text):
        """As the server's own `send` waits while a peer's buffers are full."""
        while self.viewer.user_id == slow_reader.pk and not flowing.is_set():
            await asyncio.sleep(0.01)
        await send(self, text)

    monkeypatch.setattr(consumers.GameConsumer, "send", send_when_flowing)
    for user in (ann, slow_reader):
        finish(user, daily, moves=0)
    path = f"/ws/games/{start(bob, daily).pk}/"
    flowing.set()
    own, quick, slow = (open_socket(path, user) for user in (bob, ann, slow_reader))
    state, _, _ = own.receive(), quick.receive(), slow.receive()

    flowing.clear()
    for move in daily.solution:
        state = own.play(state, [move])
        assert quick.receive()["v"] == state["v"]

    flowing.set()
    caught_up = [slow.receive() for _ in range(PUSH_BACKLOG + 1)]
    assert caught_up[-1]["status"] == "won"
