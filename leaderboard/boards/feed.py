"""A board, live. One feed in each process serves all of that board's sockets."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from django.db import Error as DatabaseFault
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import languages
from game import access, visibility
from game.realtime.broadcasts import Broadcaster, Event
from game.realtime.database import in_database
from game.realtime.sockets import Message
from game.service.refusals import NotFound, Refusal
from game.service.viewer import Viewer

from .entries import Entry, Page
from .options import Options
from .sources import Snapshot, Source

SECONDS_BETWEEN_UPDATES = 1.0
VIEWERS_A_QUERY = 500

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    viewer: Viewer
    options: Options
    language: str
    send: Callable[[Message], None]
    may_replay: bool = False
    # Cleared to make the next update go out even if nothing has changed.
    last_sent: Message | None = None
    dismiss: Callable[[Refusal], None] = lambda refusal: None
    # If given, only these players' results are news. Each such board is read for one viewer.
    friends: set[int] | None = None


class Feed:
    _running: ClassVar[dict[str, "Feed"]] = {}

    def __init__(self, source: Source) -> None:
        self._source = source
        self._watchers: set[Watcher] = set()
        self._stale: set[Watcher] = set()
        # Whose results have changed since the last update. None if it may be anyone's.
        self._players: set[int] | None = set()
        self._due = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    @classmethod
    def joined_by(cls, watcher: Watcher, source: Source) -> "Feed":
        if source.key not in cls._running:
            cls._running[source.key] = cls(source)
        feed = cls._running[source.key]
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
            del self._running[self._source.key]
            self._task.cancel()

    def _on_change(self, event: Event) -> None:
        if self._players is not None and "players" in event:
            self._players.update(event["players"])
        else:
            self._players = None
        self._due.set()

    def _take_stale(self) -> set[Watcher]:
        stale, players = self._stale & self._watchers, self._players
        if players is None:
            stale = set(self._watchers)
        elif players:
            stale |= {
                each for each in self._watchers if each.friends is None or players & each.friends
            }
        self._stale, self._players = set(), set()
        return stale

    async def _run(self) -> None:
        broadcaster, groups = Broadcaster.current(), self._source.groups
        try:
            await asyncio.gather(*(broadcaster.join(each, self._on_change) for each in groups))
            while await self._due.wait():
                stale = self._take_stale()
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
            for group in groups:
                broadcaster.leave(group, self._on_change)

    async def _update(self, watchers: set[Watcher]) -> None:
        alike: dict[tuple[Options, Viewer | None], list[Watcher]] = defaultdict(list)
        for watcher in watchers:
            personal = watcher.viewer if watcher.options.is_personal else None
            alike[watcher.options, personal].append(watcher)
        # One batch at a time, so that moves get their turns at the database in between.
        for group in alike.values():
            for start in range(0, len(group), VIEWERS_A_QUERY):
                batch = group[start : start + VIEWERS_A_QUERY]
                for watcher, answer in await in_database(_answers, self._source, batch):
                    if watcher not in self._watchers or answer == watcher.last_sent:
                        continue
                    if isinstance(answer, Refusal):
                        watcher.dismiss(answer)
                    else:
                        watcher.last_sent = answer
                        watcher.send(answer)
                        # Or a move would wait until hundreds of sockets had been written to.
                        await asyncio.sleep(0)


def board_message(source: Source, viewer: Viewer, options: Options) -> Message:
    """Once, for a page that has no socket."""
    watcher = Watcher(viewer, options, languages.active(), send=lambda message: None)
    answer = dict(_answers(source, [watcher]))[watcher]
    if isinstance(answer, Refusal):
        raise answer
    return answer


def _answers(source: Source, watchers: list[Watcher]) -> list[tuple[Watcher, Message | Refusal]]:
    """The board is read once, and worded once in each of the watchers' languages."""
    viewers, options = [each.viewer for each in watchers], watchers[0].options
    try:
        snapshot = source.read(set(viewers))
    except Refusal as refusal:
        return [(each, refusal) for each in watchers]
    pages, bots = snapshot.board.pages(viewers, options), snapshot.board.bots(options)
    hidden = visibility.hidden_from_each(viewers, snapshot.names or [])
    answers = []
    for language in {each.language for each in watchers}:
        readers = [each for each in watchers if each.language == language]
        with translation.override(language):
            answers += _worded(snapshot, pages, bots, hidden, readers)
    return answers


def _worded(
    snapshot: Snapshot,
    pages: dict[Viewer, Page],
    bots: Page,
    hidden: dict[Viewer, visibility.Hidden],
    watchers: list[Watcher],
) -> list[tuple[Watcher, Message | Refusal]]:
    shown = [pages[each.viewer] for each in watchers]
    page = shown[0]
    shared = {
        "type": "board",
        **replace(page, entries=[]).to_json(_line),
        **bots.to_bots_json(_line),
        "house": [_line(entry) for entry in snapshot.house],
        "finished": page.players,
        **snapshot.facts,
    }
    # Viewers who see the same share one list, which is described once.
    lists = {id(each.entries): each.entries for each in shown}
    lines = {key: list(map(_line, entries)) for key, entries in lists.items()}

    def answer(watcher: Watcher) -> Message | Refusal:
        if watcher.viewer not in snapshot.admitted:
            return NotFound(_("There is no such board, or it is not open to you."))
        me, entries = pages[watcher.viewer].me, pages[watcher.viewer].entries
        if isinstance(snapshot.replays, bool):
            watcher.may_replay = snapshot.replays
        elif me:
            # Only an ended game has a line, so there is no need to ask for each watcher.
            watcher.may_replay = True
        elif not watcher.may_replay and watcher.last_sent is None:
            watcher.may_replay = access.may_see_stock(watcher.viewer, snapshot.replays)
        own: Message = {"entries": lines[id(entries)], "me": me and _line(me)}
        if snapshot.names is not None:
            seen = (visibility.as_seen(each, hidden[watcher.viewer]) for each in snapshot.names)
            own["names"] = [each.username for each in seen]
        return shared | own | {"may_replay": watcher.may_replay}

    return [(each, answer(each)) for each in watchers]


async def pause() -> None:
    await asyncio.sleep(SECONDS_BETWEEN_UPDATES)


def _line(entry: Entry) -> dict[str, Any]:
    links = {"profile": entry.profile, "replay": entry.replay}
    return entry.to_json() | {"detail": entry.detail} | links
