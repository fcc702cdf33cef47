"""Players who keep playing through a fault, and remember every move that was acknowledged."""

import itertools
import random
import threading
import time

import httpx
from websockets.exceptions import WebSocketException

from tests.support.clients import Visitor
from tests.support.waiting import eventually

_numbers = itertools.count()


class Player(threading.Thread):
    """Plays as the browser does: one move in flight, resent unchanged after any failure."""

    def __init__(self, name, urls):
        super().__init__(name=name, daemon=True)
        self.urls = urls
        self.visitor = Visitor(urls[0]).sign_up(name)
        self.rng = random.Random(name)
        self.acknowledged = {}
        self.game = self.in_flight = self.fault = None
        self.stopping = False
        self.refusals = set()

    def run(self):
        while not self.stopping or self.in_flight:
            try:
                self.play_on(self.urls[0])
            except (OSError, WebSocketException, httpx.HTTPError, ServerSaidNo) as error:
                if isinstance(error, ServerSaidNo):
                    self.refusals.add(str(error))
                self.urls = self.urls[1:] + self.urls[:1]
                time.sleep(0.1)
            except AssertionError as fault:
                self.fault = fault
                return

    def play_on(self, url):
        self.visitor.http.base_url = url
        if not self.game:
            self.game = self.visitor.start(mode="practice", number=1)["game"]
            self.acknowledged.setdefault(self.game, [])
        moves, socket = self.acknowledged[self.game], self.visitor.socket(self.game, url)
        try:
            state = state_from(socket)
            while self.in_flight or (state["legal"] and not self.stopping):
                self.in_flight = self.in_flight or self.rng.choice(
                    state["legal"][:-1] or ["resign"]
                )
                socket.send(type="move", v=len(moves), move=self.in_flight)
                while (state := state_from(socket))["v"] <= len(moves):
                    assert "refused" not in state, state
                assert state["v"] == len(moves) + 1, "a move was applied twice"
                moves.append(self.in_flight)
                self.in_flight = None
                time.sleep(0.03)
            self.game = self.game if state["legal"] else None
        finally:
            socket.close()

    @property
    def moves_made(self):
        return sum(map(len, list(self.acknowledged.values())))


class ServerSaidNo(Exception):
    pass


def state_from(socket):
    message = socket.receive()
    if message["type"] != "state":
        raise ServerSaidNo(message["code"])
    return message


class Crowd:
    def __init__(self, urls, size=4):
        turns = [urls[n % len(urls) :] + urls[: n % len(urls)] for n in range(size)]
        self.players = [Player(f"player{next(_numbers)}", order) for order in turns]
        for player in self.players:
            player.start()

    def plays_on(self, moves=8, at=None):
        """Returns once everyone, or everyone `at` one address, has made this many more moves."""
        players = [player for player in self.players if at in (None, player.urls[0])]
        for player, before in [(player, player.moves_made) for player in players]:
            eventually(lambda p=player, goal=before + moves: p.fault or p.moves_made >= goal, 120)
            assert player.fault is None

    def stop(self):
        """Every acknowledged move, by game."""
        for player in self.players:
            player.stopping = True
        for player in self.players:
            player.join(60)
        return {
            game: moves for p in self.players for game, moves in p.acknowledged.items() if moves
        }
