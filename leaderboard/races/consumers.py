import asyncio
from functools import partial
from typing import Any

from game.engine import Status
from game.realtime.database import in_database
from game.realtime.protocol import game_group
from game.realtime.sockets import Handler, JsonSocket, Message

from . import protocol, rooms
from .models import Race
from .state import Room


class RaceConsumer(JsonSocket):
    """A room, for whoever has its link. Moves go over each player's own game socket."""

    def __init__(self) -> None:
        super().__init__()
        self._followed: set[str] = set()
        # Readings take turns, so that an older one never arrives after a newer.
        self._reading = asyncio.Lock()
        self._resend_is_due = False

    async def opened(self, **route: Any) -> None:
        race = await in_database(Race.load, route["race_id"])
        self._race_id = race.pk
        await self.join(race.group, lambda event: self._resend_soon())
        await self._answer_sync({})

    def handlers(self) -> dict[str, Handler]:
        return {"sync": self._answer_sync}

    async def _answer_sync(self, message: Message) -> None:
        await self._resend(present=True)

    async def _resend(self, present: bool = False) -> None:
        async with self._reading:
            self._resend_is_due = False
            message, players = await in_database(self._read, present)
            if unfollowed := players.keys() - self._followed:
                self._followed |= unfollowed
                for game_id in unfollowed:
                    await self.join(game_group(game_id), partial(self._on_state, players[game_id]))
                # Read again after joining, or a move made in between would be missed.
                message, _ = await in_database(self._read, False)
            await self.reply(message)

    def _read(self, present: bool) -> tuple[Message, dict[str, int]]:
        """The room's message, and the player of each game."""
        race = Race.load(self._race_id)
        if present and self.viewer.user_id:
            rooms.note_presence(race, self.viewer.user_id)
        room = Room(race, self.viewer)
        return protocol.room(room), {r.game.pk: r.seat.player_id for r in room.racers if r.game}

    def _resend_soon(self) -> None:
        if not self._resend_is_due:
            self._resend_is_due = True
            self.in_background(self._resend())

    def _on_state(self, player_id: int, state: Message) -> None:
        if state["status"] == Status.PLAYING:
            self.push(protocol.progress(player_id, state))
        else:
            self._resend_soon()
