import asyncio
import time
from typing import Any

from .. import access, play
from ..models import Game
from ..service import limits
from ..service.refusals import Refusal, TryAgain
from . import hints, identity, protocol, seats
from .database import in_database
from .protocol import Message
from .sockets import Handler, JsonSocket
from .switchboard import Event, Switchboard

WATCHING_RECHECK_SECONDS = 60


class GameConsumer(JsonSocket):
    """One game, for its player and for those who may watch."""

    game: Game

    def __init__(self) -> None:
        super().__init__()
        self._newest_sent = (-1, -1)
        self._hint_pending = False
        self._admitted_at = time.monotonic()

    async def opened(self, **route: Any) -> None:
        self.game = await in_database(self._admit, route["game_id"])
        await self.join(protocol.game_group(self.game.pk), self._on_state)
        if self._is_spectator:
            await self.join(identity.IDENTITY_GROUP, self._on_account_change)
        # Read again after joining, or a move made in between would be missed.
        await self._resend({})

    def handlers(self) -> dict[str, Handler]:
        return {"sync": self._resend, "move": self._move, "hint": self._hint}

    def _admit(self, game_id: str) -> Game:
        game = access.find_game(game_id)
        access.admit_to_table(self.viewer, game)
        return game

    @property
    def _is_spectator(self) -> bool:
        return not access.owns(self.viewer, self.game)

    async def _resend(self, message: Message) -> None:
        self.game = await in_database(play.reload, self.game)
        if self._is_spectator:
            await self._dismiss_if_unwatchable()
        state = protocol.state(self.game)
        if message.get("type") == "sync" and self._note_sent(state):
            Switchboard.current().greet(protocol.game_group(self.game.pk))
        await self._send_state(state)

    async def _dismiss_if_unwatchable(self) -> None:
        self._admitted_at = time.monotonic()
        try:
            await in_database(access.require_watchable, self.viewer, self.game)
        except Refusal as refusal:
            await self.dismiss(refusal)

    def _on_account_change(self, event: Event) -> None:
        if event.get("recheck") == self.game.owner.tag:
            self.in_background(self._resend({}))

    async def _move(self, message: Message) -> None:
        v, move = protocol.read_v(message), protocol.read_move(message)
        access.require_owner(self.viewer, self.game)
        turn = await in_database(play.move, self.game, v, move)
        self.game = turn.game
        state = protocol.state(turn.game)
        if turn.refusal:
            state["refused"] = {"v": v, "move": move, "reason": turn.refusal}
        await self._send_state(state)
        if turn.applied:
            self._broadcast(state)

    async def _hint(self, message: Message) -> None:
        v = protocol.read_v(message)
        access.require_owner(self.viewer, self.game)
        if self._hint_pending:
            raise TryAgain("hints_busy", "Your last hint is still on its way.", 1)
        self.game = await in_database(play.reload, self.game)
        if self.game.v != v:
            await self._send_state(protocol.state(self.game))
            return
        hints.require_available(self.game)
        self._hint_pending = True
        self.in_background(self._give_hint(self.game))

    async def _give_hint(self, game: Game) -> None:
        try:
            loop = asyncio.get_running_loop()
            await loop.run_in_executor(seats.cache_threads, limits.HINTS.count, self.viewer.tag)
            advice = await hints.advise(game.position.view())
            turn = await in_database(play.charge_hint, game, game.v)
        finally:
            self._hint_pending = False
        state = protocol.state(turn.game)
        if not turn.applied:
            await self._send_state(state)
            return
        self._note_sent(state)
        await self.reply(protocol.hint(turn.game, advice))
        self._broadcast(state)

    async def _send_state(self, state: Message) -> None:
        self._note_sent(state)
        await self.reply(state)

    def _broadcast(self, state: Message) -> None:
        Switchboard.current().publish_to_fellows(protocol.game_group(self.game.pk), state)

    def _on_state(self, state: Message) -> None:
        if self._note_sent(state):
            self.push(state)
        # Catches a spectator who never syncs, if the news of the switch was lost.
        if self._is_spectator and time.monotonic() - self._admitted_at > WATCHING_RECHECK_SECONDS:
            self.in_background(self._dismiss_if_unwatchable())

    def _note_sent(self, state: Message) -> bool:
        """Whether the state is news to this socket."""
        version = (state["v"], state["hints"])
        is_news = version > self._newest_sent
        self._newest_sent = max(version, self._newest_sent)
        return is_news
