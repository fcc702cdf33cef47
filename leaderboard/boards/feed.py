"""A deal's board, live. One feed in each process serves all of that board's sockets."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from django.db import Error as DatabaseFault
from django.urls import reverse

from game import access
from game.models import Deal
from game.realtime.database import in_database
from game.realtime.sockets import Message
from game.realtime.switchboard import Event, Switchboard
from game.service.viewer import Viewer

from . import keys
from .entries import Entry
from .options import Options
from .reading import DealBoard

SECONDS_BETWEEN_UPDATES = 1.0
VIEWERS_A_QUERY = 500

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    viewer: Viewer
    options: Options
    send: Callable[[Message], None]
    may_replay: bool = False
    # Cleared to make the next update go out even if nothing has changed.
    last_sent: Message | None = None


class Feed:
    _of_deal: ClassVar[dict[int, "Feed"]] = {}

    def __init__(self, deal: Deal) -> None:
        self._deal = deal
        self._watchers: set[Watcher] = set()
        self._stale: set[Watcher] = set()
        self._changed = False
        self._due = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    @classmethod
    def joined_by(cls, watcher: Watcher, deal: Deal) -> "Feed":
        if deal.pk not in cls._of_deal:
            cls._of_deal[deal.pk] = cls(deal)
        feed = cls._of_deal[deal.pk]
        feed._watchers.add(watcher)
        feed.resend(watcher)
        return feed

    def resend(self, watcher: Watcher) -> None:
        watcher.last_sent = None
        self._stale.add(watcher)
        self._due.set()

    def leave(self, watcher: Watcher) -> None:
        self._watchers.discard(watcher)
        if not self._watchers:
            del self._of_deal[self._deal.pk]
            self._task.cancel()

    def _on_change(self, event: Event) -> None:
        self._changed = True
        self._due.set()

    async def _run(self) -> None:
        switchboard, group = Switchboard.current(), keys.group_of(self._deal.pk)
        try:
            await switchboard.join(group, self._on_change)
            while await self._due.wait():
                stale = set(self._watchers) if self._changed else self._stale & self._watchers
                self._stale, self._changed = set(), False
                self._due.clear()
                try:
                    await self._update(stale)
                except DatabaseFault as error:
                    logger.warning("The database failed a live board: %s", type(error).__name__)
                    self._on_change({})
                except Exception:
                    logger.exception("A live board failed")
                await pause()
        finally:
            switchboard.leave(group, self._on_change)

    async def _update(self, watchers: set[Watcher]) -> None:
        alike: dict[tuple[Options, Viewer | None], list[Watcher]] = defaultdict(list)
        for watcher in watchers:
            personal = watcher.viewer if watcher.options.is_personal else None
            alike[watcher.options, personal].append(watcher)
        # One batch at a time, so that moves get their turns at the database in between.
        for group in alike.values():
            for start in range(0, len(group), VIEWERS_A_QUERY):
                batch = group[start : start + VIEWERS_A_QUERY]
                for watcher, message in await in_database(_messages, self._deal, batch):
                    if message != watcher.last_sent and watcher in self._watchers:
                        watcher.last_sent = message
                        watcher.send(message)


def board_message(deal: Deal, viewer: Viewer, options: Options) -> Message:
    """Once, for a page that has no socket."""
    [(_, message)] = _messages(deal, [Watcher(viewer, options, send=lambda message: None)])
    return message


def _messages(deal: Deal, watchers: list[Watcher]) -> list[tuple[Watcher, Message]]:
    board = DealBoard(deal)
    pages = board.pages([watcher.viewer for watcher in watchers], watchers[0].options)
    page = pages[watchers[0].viewer]
    shared = {
        "type": "board",
        "entries": [_line(entry) for entry in page.entries],
        "house": [_line(entry) for entry in board.house()],
        "players": page.players,
        "finished": board.players,
        "page": page.number,
        "pages": page.pages,
    }
    messages = []
    for watcher in watchers:
        me = pages[watcher.viewer].me
        if not watcher.may_replay and (me or watcher.last_sent is None):
            watcher.may_replay = access.may_see_stock(watcher.viewer, deal)
        own = {"me": me and _line(me), "may_replay": watcher.may_replay}
        messages.append((watcher, shared | own))
    return messages


async def pause() -> None:
    await asyncio.sleep(SECONDS_BETWEEN_UPDATES)


def _line(entry: Entry) -> dict[str, Any]:
    replay = entry.game and reverse("replay", args=[entry.game.pk])
    return entry.to_json() | {"detail": entry.detail, "profile": entry.profile, "replay": replay}
