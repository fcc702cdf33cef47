from collections.abc import Callable
from typing import Any

from django.http import QueryDict

from game.realtime.database import in_database
from game.realtime.sockets import Handler, JsonSocket, Message
from game.service.refusals import Refusal

from .feed import Feed, Watcher
from .options import Options
from .sources import Source, find_source


class BoardSocket(JsonSocket):
    """A board, as the options in the address ask for it. Subclasses `find` other boards."""

    find: Callable[..., Source] = staticmethod(find_source)

    async def opened(self, **route: Any) -> None:
        options = Options.read(QueryDict(self.scope["query_string"]))
        options.require_allowed(self.viewer)
        source = await in_database(self.find, self.viewer, **route)
        self._watcher = Watcher(
            self.viewer, options, self.language, self.push, dismiss=self._dismiss_soon
        )
        if options.players == "friends":
            self._watcher.friends = await in_database(options.players_for, self.viewer)
        self._feed = Feed.joined_by(self._watcher, source)
        self._until_closed.callback(self._feed.leave, self._watcher)

    def handlers(self) -> dict[str, Handler]:
        return {"sync": self._resend}

    async def _resend(self, message: Message) -> None:
        self._feed.resend(self._watcher)

    def _dismiss_soon(self, refusal: Refusal) -> None:
        self.in_background(self.dismiss(refusal))
