import asyncio
import gzip
import json
import random
import re
import time
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect

from .seeding import choose

CSRF_TOKEN = "c" * 32
FORM = "application/x-www-form-urlencoded"


class Refused(Exception):
    pass


class Player:
    """Plays real games, and gives every card that it parks a mark."""

    socket: ClientConnection

    def __init__(self, url: str, session: str, game: str = "") -> None:
        self.address = urlsplit(url)
        self.cookie = f"sessionid={session}; csrftoken={CSRF_TOKEN}"
        self.state: dict[str, Any] = {"game": game}
        self.ended: list[str] = []

    async def request(self, method: str, path: str, body: object = None) -> dict[str, Any]:
        data = b"" if body is None else json.dumps(body).encode()
        _, answer = await self._answer(2, method, f"/api/v1/{path}", data, "application/json")
        return dict(json.loads(answer))

    async def page(self, path: str) -> bytes:
        """Compressed, as a browser gets it."""
        return (await self._answer(2, "GET", path, accept="gzip"))[1]

    async def text_of(self, path: str) -> str:
        return gzip.decompress(await self.page(path)).decode()

    async def press_start(self) -> str:
        """Send the daily's form. The table's address."""
        form = f"mode=daily&zone=UTC&form_key={random.getrandbits(64)}".encode()
        head, _ = await self._answer(3, "POST", "/games/new/", form, FORM)
        [(table, self.state["game"])] = re.findall(r"(?i)location: (/games/(\w+)/)", head.decode())
        return str(table)

    async def _answer(self, status: int, *request: Any, **headers: Any) -> tuple[bytes, bytes]:
        """`status` is the first digit of the one expected."""
        head, body = await self.exchange(*request, **headers)
        if not head.startswith(b"HTTP/1.1 %d" % status):
            raise Refused(request[1], head[:20], body[:120])
        return head, body

    async def exchange(
        self, method: str, path: str, data: bytes = b"", kind: str = FORM, accept: str = "identity"
    ) -> tuple[bytes, bytes]:
        """The answer's head and body."""
        # By hand, since an HTTP library would take more of the two cores than the server does.
        reader, writer = await asyncio.open_connection(self.address.hostname, self.address.port)
        request = (
            f"{method} {path} HTTP/1.1\r\nHost: {self.address.netloc}\r\n"
            f"Cookie: {self.cookie}\r\nX-CSRFToken: {CSRF_TOKEN}\r\nConnection: close\r\n"
            f"Accept-Encoding: {accept}\r\n"
            f"Content-Type: {kind}\r\nContent-Length: {len(data)}\r\n\r\n"
        )
        with closing(writer):
            writer.write(request.encode() + data)
            head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        return head, answer

    async def start(self, **wanted: object) -> None:
        self.state = await self.request("POST", "games", wanted)

    async def sit_down(self) -> None:
        await self._open(f"/ws/games/{self.state['game']}/")
        self.state = json.loads(await self.socket.recv())

    async def watch(self, path: str, seconds: float) -> dict[str, Any]:
        """Keep a board's socket open for a while. Its first message."""
        await self._open(path)
        first = dict(json.loads(await self.socket.recv()))
        await asyncio.sleep(seconds)
        await self.leave()
        if first["type"] == "error":
            raise Refused(first)
        return first

    async def leave(self) -> None:
        await self.socket.close()

    async def ask(self, **message: object) -> dict[str, Any]:
        await self.socket.send(json.dumps(message))
        answer = dict(json.loads(await self.socket.recv()))
        if answer["type"] == "error" or "refused" in answer:
            raise Refused(answer)
        return answer

    async def hint(self) -> None:
        await self.ask(type="hint", v=self.state["v"])

    async def move(self) -> float:
        """Seconds until the acknowledgement. A finished game is followed by a new one."""
        waited = await self.move_in_this_game()
        if not self.state["legal"]:
            await self.begin_another()
        return waited

    async def begin_another(self) -> None:
        self.ended.append(self.state["game"])
        await self.leave()
        await self.start(mode="practice", number=1)
        await self.sit_down()

    async def move_in_this_game(self) -> float:
        move = choose(self.state["legal"])
        mark = {"mark": random.randint(1, 4)} if move[1] in "abcd" else {}
        return await self.play(move=move, **mark)

    async def play(self, **fields: object) -> float:
        v, began = self.state["v"], time.perf_counter()
        self.state = await self.ask(type="move", v=v, **fields)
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
