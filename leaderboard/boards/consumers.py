from typing import Any

from django.http import QueryDict

from game.deals import calendar, catalog
from game.models import Deal
from game.realtime.database import in_database
from game.realtime.sockets import Handler, JsonSocket, Message

from .feed import Feed, Watcher
from .options import Options


class BoardSocket(JsonSocket):
    """A daily's or a level deal's board, as the options in the address ask for it."""

    async def opened(self, **route: Any) -> None:
        options = Options.read(QueryDict(self.scope["query_string"]))
        options.require_allowed(self.viewer)
        deal = await in_database(_find_deal, **route)
        self._watcher = Watcher(self.viewer, options, self.push)
        self._feed = Feed.joined_by(self._watcher, deal)
        self._until_closed.callback(self._feed.leave, self._watcher)

    def handlers(self) -> dict[str, Handler]:
        return {"sync": self._resend}

    async def _resend(self, message: Message) -> None:
        self._feed.resend(self._watcher)


def _find_deal(day: str = "", level: str = "", number: int = 0) -> Deal:
    return catalog.daily_on(calendar.parse_day(day)) if day else catalog.level_deal(level, number)
