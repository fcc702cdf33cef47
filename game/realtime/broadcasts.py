"""Best-effort broadcasts. Nobody waits on one, and a client's `sync` repairs what is lost.

Each web process holds a single channel on the layer and hands events to its own sockets. So a
socket costs the layer no channel, and sockets of one process still hear each other without Redis.
"""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Callable
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.db import transaction

from .background import LoopService

Event = dict[str, Any]
Listener = Callable[[Event], None]

LAYER_TIMEOUT = 1.0
JOIN_WAIT = 0.25
RETRY_PAUSE = 1.0
OUTBOX_SIZE = 2000

logger = logging.getLogger(__name__)


class Broadcaster(LoopService):
    def __init__(self) -> None:
        super().__init__()
        self._layer: Any = get_channel_layer()
        self._name = secrets.token_hex(8)
        self._listeners: dict[str, set[Listener]] = {}
        # The groups that another process listens to as well, as far as this one has heard.
        self._shared: set[str] = set()
        self._changed_groups: dict[str, asyncio.Event] = {}
        self._groups_changed = asyncio.Event()
        self._outbox: asyncio.Queue[Event] = asyncio.Queue(OUTBOX_SIZE)

    @classmethod
    def publish_from_thread(cls, group: str, event: Event) -> None:
        broadcaster = cls._running
        if broadcaster and broadcaster._loop.is_running():
            broadcaster._loop.call_soon_threadsafe(broadcaster.publish, group, event)
        else:
            async_to_sync(_send)(get_channel_layer(), {"group": group, "event": event})

    async def join(self, group: str, listener: Listener) -> None:
        """Listen from now on, waiting briefly until other processes can be heard too."""
        if group not in self._listeners:
            self._listeners[group] = set()
            self._note_change(group)
        self._listeners[group].add(listener)
        if subscribed := self._changed_groups.get(group):
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(JOIN_WAIT):
                    await subscribed.wait()

    def leave(self, group: str, listener: Listener) -> None:
        listeners = self._listeners.get(group, set())
        listeners.discard(listener)
        if not listeners and self._listeners.pop(group, None) is not None:
            self._shared.discard(group)
            self._note_change(group)

    def publish(self, group: str, event: Event) -> None:
        self._deliver(group, event)
        self._enqueue(group, event=event)

    def publish_as_listener(self, group: str, event: Event) -> None:
        """For a listener of the group. Most games have no listener elsewhere, and need no Redis."""
        self._deliver(group, event)
        if group in self._shared:
            self._enqueue(group, event=event)

    def greet(self, group: str) -> None:
        """Tell other processes again that this one listens, for when an event was missed."""
        self._enqueue(group, greeting=True)

    def _enqueue(self, group: str, **content: Any) -> None:
        with contextlib.suppress(asyncio.QueueFull):
            self._outbox.put_nowait({"group": group, "origin": self._name, **content})

    def _on_envelope(self, envelope: Event) -> None:
        group = envelope["group"]
        if envelope.get("origin") == self._name or group not in self._listeners:
            return
        if "event" in envelope:
            self._deliver(group, envelope["event"])
            return
        self._shared.add(group)
        if envelope["greeting"]:
            self._enqueue(group, greeting=False)

    def _deliver(self, group: str, event: Event) -> None:
        for listener in tuple(self._listeners.get(group, ())):
            try:
                listener(event)
            except Exception:
                logger.exception("A listener to %s failed", group)

    def _note_change(self, group: str) -> None:
        self._changed_groups.setdefault(group, asyncio.Event())
        self._groups_changed.set()

    async def _run(self) -> None:
        channel = await self._open_channel()
        await asyncio.gather(self._receive(channel), self._subscribe(channel), self._forward())

    async def _open_channel(self) -> str:
        while True:
            try:
                return str(await asyncio.wait_for(self._layer.new_channel(), LAYER_TIMEOUT))
            except Exception as error:
                await _pause_after(error)

    async def _receive(self, channel: str) -> None:
        while True:
            try:
                self._on_envelope(await self._layer.receive(channel))
            except Exception as error:
                await _pause_after(error)

    async def _subscribe(self, channel: str) -> None:
        """Bring the layer's groups in line with the listeners, however long it is away."""
        while await self._groups_changed.wait():
            self._groups_changed.clear()
            while self._changed_groups:
                group = next(iter(self._changed_groups))
                wanted = group in self._listeners
                try:
                    async with asyncio.timeout(LAYER_TIMEOUT):
                        await self._set_membership(channel, group, wanted)
                except Exception as error:
                    await _pause_after(error)
                else:
                    if wanted == (group in self._listeners):
                        self._changed_groups.pop(group).set()

    async def _set_membership(self, channel: str, group: str, wanted: bool) -> None:
        if not wanted:
            await self._layer.group_discard(group, channel)
            return
        await self._layer.group_add(group, channel)
        greeting = {"type": "event", "group": group, "origin": self._name, "greeting": True}
        await self._layer.group_send(group, greeting)

    async def _forward(self) -> None:
        while True:
            if not await _send(self._layer, await self._outbox.get()):
                # What piled up meanwhile is stale, and would delay fresh events.
                await asyncio.sleep(RETRY_PAUSE)
                while not self._outbox.empty():
                    self._outbox.get_nowait()


def announce(group: str, event: Event) -> None:
    """Publish from synchronous code in any process, once the transaction has committed."""
    transaction.on_commit(lambda: Broadcaster.publish_from_thread(group, event))


async def _send(layer: Any, envelope: Event) -> bool:
    try:
        async with asyncio.timeout(LAYER_TIMEOUT):
            await layer.group_send(envelope["group"], {"type": "event", **envelope})
    except Exception as error:
        logger.warning("A broadcast was lost: %r", error)
        return False
    return True


async def _pause_after(error: Exception) -> None:
    logger.warning("The channel layer does not answer: %r", error)
    await asyncio.sleep(RETRY_PAUSE)


class InProcessLayer(InMemoryChannelLayer):
    """The embedded mode's layer. Its one reader, the broadcaster, lives as long as it does."""

    def __init__(self) -> None:
        super().__init__(capacity=10_000)

    def _clean_expired(self) -> None:
        """Nothing is ever abandoned, and the inherited scan visits every group on every send."""
