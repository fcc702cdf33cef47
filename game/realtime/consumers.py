import asyncio
import time
from typing import Any

from django.conf import settings
from django.http import QueryDict

from .. import access
from ..models import Game, is_game_id
from ..service import capacity
from ..service.advisors import Lane
from ..service.refusals import Refusal
from . import identity, protocol, socket_limit
from .broadcasts import Broadcaster, Event
from .commits import Commits
from .conversation import Answer, Conversation, Question
from .database import in_database
from .protocol import Message
from .sockets import Handler, JsonSocket

WATCHING_RECHECK_SECONDS = 60


class GameConsumer(JsonSocket):
    """Carries one game's conversation, for its player and for those who may watch."""

    conversation: Conversation

    def __init__(self) -> None:
        super().__init__()
        self._newest_sent = (-1, -1, -1)
        self._follows_marks = self._is_admitted = self._missed_news = False
        self._waiting_in: set[Lane] = set()
        self._admitted_at = time.monotonic()

    @property
    def game(self) -> Game:
        return self.conversation.game

    async def opened(self, **route: Any) -> None:
        query = QueryDict(self.scope["query_string"])
        self._follows_marks = "marks" in query
        game_id, unrank = route["game_id"], query.get("unrank") == "1"
        if is_game_id(game_id):
            # Before the game is read, or a move made in between would be missed.
            await self.join(protocol.game_group(game_id), self._on_state)
        game = await in_database(self._admit, game_id, unrank)
        self.conversation = Conversation(self.viewer, game)
        if self._is_spectator:
            await self.join(identity.IDENTITY_GROUP, self._on_account_change)
        self._is_admitted = True
        if self._is_spectator or self._missed_news:
            await self._resend({})
        else:
            await self._send_answer(Answer(protocol.state(game)))

    def handlers(self) -> dict[str, Handler]:
        own: dict[str, Handler] = {"sync": self._resend, "move": self._move, "hint": self._hint}
        return dict.fromkeys(self.conversation.handlers(), self._handle_in_thread) | own

    def _admit(self, game_id: str, unrank: bool) -> Game:
        game = access.find_game(game_id)
        access.admit_to_table(self.viewer, game, unrank=unrank)
        return game

    @property
    def _is_spectator(self) -> bool:
        return not access.owns(self.viewer, self.game)

    async def _resend(self, message: Message) -> None:
        answer = await in_database(self.conversation.sync)
        if self._is_spectator:
            await self._dismiss_if_unwatchable()
        if message and self._note_sent(answer.message):
            Broadcaster.current().greet(protocol.game_group(self.game.pk))
        await self._send_answer(answer)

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
        began, change = time.monotonic(), self.conversation.plain_move(message)
        if change and await Commits.current().store(change):
            await self._send_answer(self.conversation.committed(change))
        else:
            await self._handle_in_thread(message)
        capacity.gauge.note_move(time.monotonic() - began)

    async def _hint(self, message: Message) -> None:
        if question := self.conversation.plain_hint(message):
            self._ask_soon(question)
        else:
            await self._handle_in_thread(message)

    async def _handle_in_thread(self, message: Message) -> None:
        outcome = await in_database(self.conversation.handle, message)
        if isinstance(outcome, Answer):
            await self._send_answer(outcome)
        else:
            self._ask_soon(outcome)

    def _ask_soon(self, question: Question) -> None:
        if question.lane in self._waiting_in:
            raise question.lane.busy()
        self._waiting_in.add(question.lane)
        self.in_background(self._ask_advisor(question))

    async def _ask_advisor(self, question: Question) -> None:
        lane = question.lane
        try:
            loop = asyncio.get_running_loop()
            await loop.run_in_executor(
                socket_limit.cache_threads, question.rate.count, self.viewer.tag
            )
            async with asyncio.timeout(settings.ADVISOR_WAIT_SECONDS):
                found = await asyncio.wrap_future(lane.submit(question.think))
            answer = await in_database(question.answer, found)
        except TimeoutError:
            raise lane.busy() from None
        finally:
            self._waiting_in.discard(lane)
        await self._send_answer(answer)

    async def _send_answer(self, answer: Answer) -> None:
        if answer.message["type"] == "state":
            self.conversation.marks_seen = answer.message["marks_v"]
            self._note_sent(answer.message)
        elif answer.news:
            self._note_sent(answer.news)
        await self.reply(answer.message)
        if answer.news:
            Broadcaster.current().publish_as_listener(
                protocol.game_group(self.game.pk), answer.news
            )

    def _on_state(self, state: Message) -> None:
        if not self._is_admitted:
            self._missed_news = True
            return
        if self._note_sent(state):
            self.conversation.marks_seen = state["marks_v"]
            self.push(state)
        # Catches a spectator who never syncs, if the news of the switch was lost.
        if self._is_spectator and time.monotonic() - self._admitted_at > WATCHING_RECHECK_SECONDS:
            self.in_background(self._dismiss_if_unwatchable())

    def _note_sent(self, state: Message) -> bool:
        """Whether the state is news to this socket. A change of marks alone is, if it asked."""
        version = (state["v"], state["hints"], state["marks_v"] * self._follows_marks)
        is_news = version > self._newest_sent
        self._newest_sent = max(version, self._newest_sent)
        return is_news
