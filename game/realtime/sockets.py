"""The base of every socket: same origin, a session or a token, JSON, and errors that say why."""

import asyncio
import contextlib
import contextvars
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import orjson
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseFault
from django.utils import translation
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts import languages

from ..service import limits, metrics
from ..service.refusals import BadToken, NotFound, PrivateSite, Refusal, TryAgain
from ..service.viewer import Viewer, digest
from . import identity, protocol
from .background import PeriodicBatch
from .broadcasts import Broadcaster, Event, Listener
from .database import in_database
from .socket_limit import holding_slot

Message = dict[str, Any]
Handler = Callable[[Message], Awaitable[None]]

# A reader further behind than this loses the oldest broadcasts, never anyone else's time.
PUSH_BACKLOG = 32
# Catches a sign-out or a ban whose broadcast was lost.
RECHECK_SECONDS = 300
# A program need not send heartbeats, and without Redis a command's broadcast reaches no server.
TOKEN_RECHECK_SECONDS = 10.0

logger = logging.getLogger(__name__)


class JsonSocket(AsyncWebsocketConsumer):
    """Subclasses give `opened` and `handlers`, and raise a `Refusal` to turn something down.

    A refusal in `opened` closes the socket with 4000 plus its HTTP status.
    """

    viewer: Viewer
    language: str

    def __init__(self) -> None:
        super().__init__()
        self._tasks: set[asyncio.Task[None]] = set()
        self._backlog: deque[Message] = deque(maxlen=PUSH_BACKLOG)
        self._pushing = False
        self._closed = False
        self._budget = limits.MessageBudget()
        self._until_closed = contextlib.AsyncExitStack()

    async def opened(self, **route: Any) -> None:
        raise NotImplementedError

    def handlers(self) -> dict[str, Handler]:
        """The handler of each message type."""
        raise NotImplementedError

    @cached_property
    def _handlers(self) -> dict[str, Handler]:
        return self.handlers()

    async def join(self, group: str, listener: Listener) -> None:
        self._until_closed.callback(Broadcaster.current().leave, group, listener)
        await Broadcaster.current().join(group, listener)

    async def reply(self, message: Message) -> None:
        if not self._closed:
            # The peer may be gone before its disconnection reaches us.
            with contextlib.suppress(OSError):
                await self.send(orjson.dumps(message, default=tuple).decode())

    def push(self, message: Message) -> None:
        """Send without waiting, for listeners."""
        self._backlog.append(message)
        if not self._pushing:
            self._pushing = True
            self.in_background(self._drain_backlog())

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """Run beside the message loop until it is done or the socket closes."""
        # Not the caller's context, which may be another socket's, with another language.
        task = asyncio.create_task(self._reporting_refusals(work), context=self._context.copy())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _task: work.close())

    async def dismiss(self, refusal: Refusal) -> None:
        await self._refuse(refusal)
        if not self._closed:
            self._closed = True
            with contextlib.suppress(OSError):
                await self.close(4000 + refusal.status)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' loop would need Redis to connect, make a task of each message, and visit its
        single database thread before each.
        """
        try:
            with metrics.OPEN_SOCKETS.track_inprogress():
                async with self._until_closed:
                    self.scope, self.base_send = scope, send
                    await receive()
                    await self.connect()
                    while (message := await receive())["type"] == "websocket.receive":
                        if not self._closed:
                            await self._reporting_refusals(self._handle(message.get("text")))
        finally:
            self._closed = True
            # They refer to this socket, which would then wait for a full collection.
            vars(self).pop("_handlers", None)
            for task in self._tasks:
                task.cancel()

    async def connect(self) -> None:
        headers = dict(self.scope["headers"])
        if not identity.is_same_origin(headers):
            self._closed = True
            await self.close()
            return
        self._speak(languages.of_headers(headers))
        await self.accept()
        self._token = identity.token_in(headers)
        self._session_key = identity.session_key_in(headers) if self._token is None else ""
        try:
            self.viewer, chosen = await self._identify()
            self._speak(chosen or self.language)
            if settings.PRIVATE and not self.viewer.signed_in:
                raise PrivateSite
            self._checked_at = time.monotonic()
            self._tags = (digest(self._token or self._session_key), self.viewer.tag)
            address = (self.scope.get("client") or [""])[0]
            await self._until_closed.enter_async_context(holding_slot(self.viewer, address))
            await self.join(identity.IDENTITY_GROUP, self._on_identity_event)
            if self._token:
                self.in_background(self._keep_checking_token())
            else:
                self._until_closed.enter_context(_session_checks.including(self))
            await self.opened(**self.scope["url_route"]["kwargs"])
        except Exception as error:
            await self.dismiss(_as_refusal(error))

    def _speak(self, language: str) -> None:
        translation.activate(language)
        self.language, self._context = language, contextvars.copy_context()

    async def _handle(self, text: str | None) -> None:
        self._budget.spend()
        if time.monotonic() - self._checked_at > RECHECK_SECONDS:
            await self._recheck_identity()
            if self._closed:
                return
        if text is None:
            raise Refusal("bad_json", _("Send JSON in text frames, not binary ones."))
        message = protocol.read_message(text)
        kind = protocol.read_type(message, self._handlers)
        began = time.perf_counter()
        await self._handlers[kind](message)
        metrics.seconds_of(kind).observe(time.perf_counter() - began)

    async def _reporting_refusals(self, work: Awaitable[None]) -> None:
        try:
            await work
        except Exception as error:
            await self._refuse(_as_refusal(error))

    async def _refuse(self, refusal: Refusal) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        await self.reply(protocol.error(refusal))

    async def _drain_backlog(self) -> None:
        try:
            while self._backlog:
                await self.reply(self._backlog.popleft())
        finally:
            self._pushing = False

    def _on_identity_event(self, event: Event) -> None:
        if event.get("ended") in self._tags:
            self.in_background(self.dismiss(_signed_out()))
        elif event.get("recheck") in self._tags:
            self.in_background(self._recheck_identity())

    async def _identify(self) -> identity.Identity:
        if self._token is None:
            return await in_database(identity.in_session, self._session_key)
        return await in_database(identity.bearing, self._token)

    async def _recheck_identity(self) -> None:
        try:
            if (await self._identify()).viewer != self.viewer:
                await self.dismiss(_signed_out())
        except BadToken as refusal:
            await self.dismiss(refusal)
        self._checked_at = time.monotonic()

    async def _keep_checking_token(self) -> None:
        while not self._closed:
            await asyncio.sleep(TOKEN_RECHECK_SECONDS)
            # The client asked nothing, so it is not told that the database is away.
            with contextlib.suppress(DatabaseFault, TryAgain):
                await self._recheck_identity()


async def _recheck_sessions(sockets: list[JsonSocket]) -> None:
    """Check sessions before they fall due, so that no move waits for its own check."""
    claims = {socket: (socket._session_key, socket.viewer) for socket in sockets}
    began = time.monotonic()
    unchanged = await in_database(identity.unchanged, list(claims.values()))
    for socket, claim in claims.items():
        if claim in unchanged:
            socket._checked_at = began
        elif not socket._closed:
            socket.in_background(socket._recheck_identity())


_session_checks = PeriodicBatch(RECHECK_SECONDS * 0.8, _recheck_sessions)


class UnknownRoute(JsonSocket):
    async def opened(self, **route: Any) -> None:
        raise NotFound(_("There is no socket at this address."))


def _signed_out() -> Refusal:
    return Refusal(
        "signed_out",
        # Translators: the reader has been signed out.
        _("This session has ended."),
        401,
    )


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, DatabaseFault):
        logger.warning("The database failed a socket: %s", type(error).__name__)
        return TryAgain("unavailable", _("The database does not answer. Send that again."))
    logger.error("A socket failed", exc_info=error)
    return Refusal("server_error", _("Something went wrong on our side."), 500)
