import asyncio
import json
import random
import time
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect

from .sessions import choose

CSRF_TOKEN = "c" * 32


class Refused(Exception):
    pass


class Player:
    """Plays real games, and with `marks` gives every card that it parks a random one."""

    socket: ClientConnection

    def __init__(self, url: str, session: str, game: str = "", marks: bool = False) -> None:
        self.address = urlsplit(url)
        self.cookie = f"sessionid={session}; csrftoken={CSRF_TOKEN}"
        self.state: dict[str, Any] = {"game": game}
        self.marks = marks
        self.ended: list[str] = []

    async def request(self, method: str, path: str, body: object = None) -> dict[str, Any]:
        data = b"" if body is None else json.dumps(body).encode()
        head, answer = await self.exchange(method, f"/api/v1/{path}", data)
        if not head.startswith(b"HTTP/1.1 2"):
            raise Refused(answer[:200])
        return dict(json.loads(answer))

    async def exchange(self, method: str, path: str, data: bytes = b"") -> tuple[bytes, bytes]:
        """The answer's head and body."""
        # By hand, since an HTTP library would take more of the two cores than the server does.
        reader, writer = await asyncio.open_connection(self.address.hostname, self.address.port)
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: {self.address.netloc}\r\n"
            f"Cookie: {self.cookie}\r\nX-CSRFToken: {CSRF_TOKEN}\r\nConnection: close\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n"
        )
        with closing(writer):
            writer.write(head.encode() + data)
            status, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        return status, answer

    async def start(self, **wanted: object) -> None:
        self.state = await self.request("POST", "games", wanted)

    async def sit_down(self) -> None:
        await self._open(f"/ws/games/{self.state['game']}/")
        self.state = json.loads(await self.socket.recv())

    async def leave(self) -> None:
        await self.socket.close()

    async def ask(self, **message: object) -> dict[str, Any]:
        await self.socket.send(json.dumps(message))
        answer = dict(json.loads(await self.socket.recv()))
        if answer["type"] == "error" or "refused" in answer:
            raise Refused(answer)
        return answer

    async def move(self) -> float:
        """Seconds until the acknowledgement. A finished game is followed by a new one."""
        waited = await self.move_in_this_game()
        if not self.state["legal"]:
            self.ended.append(self.state["game"])
            await self.leave()
            await self.start(mode="practice", number=1)
            await self.sit_down()
        return waited

    async def move_in_this_game(self) -> float:
        move, v = choose(self.state["legal"]), self.state["v"]
        mark = {"mark": random.randint(1, 4)} if self.marks and move[1] in "abcd" else {}
        began = time.perf_counter()
        self.state = await self.ask(type="move", v=v, move=move, **mark)
        waited = time.perf_counter() - began
        if self.state["v"] != v + 1:
            raise Refused("the move was not applied")
        return waited

    async def _open(self, path: str) -> None:
        self.socket = await connect(
            f"ws://{self.address.netloc}{path}",
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            ping_interval=None,
            open_timeout=60,
        )


class Echoer(Player):
    async def sit_down(self) -> None:
        await self._open("/")

    async def move(self) -> float:
        began = time.perf_counter()
        await self.ask(type="move", v=0, move="sa")
        return time.perf_counter() - began
