"""What a board shows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from math import ceil
from operator import methodcaller
from typing import Any, Self

from django.template.defaultfilters import pluralize
from django.urls import reverse

from accounts.models import User
from game import visibility
from game.deals.calendar import clock
from game.engine import Status
from game.models import Game

from ..ratings.public import PublicRating


@dataclass(frozen=True)
class Entry:
    """One line. It has a game on a deal's board, and no rank if it is a bot's."""

    rank: int | None
    player: User
    score: int
    hints: int = 0
    games: int = 1
    wins: int = 0
    game: Game | None = None

    def as_seen(self, hidden: visibility.Hidden) -> Self:
        if self.player.pk not in hidden:
            return self
        return replace(self, player=visibility.as_seen(self.player, hidden))

    @property
    def player_id(self) -> int | None:
        """A hidden player's line has nothing that leads to them."""
        return None if self.player.is_hidden else self.player.pk

    @property
    def game_id(self) -> str | None:
        return self.game.pk if self.game and self.player_id else None

    @property
    def profile(self) -> str | None:
        has_one = self.player_id and self.player.is_active
        return reverse("profile", args=[self.player_id]) if has_one else None

    @property
    def replay(self) -> str | None:
        return reverse("replay", args=[self.game_id]) if self.game_id else None

    @property
    def detail(self) -> str:
        if self.game is None:
            facts = [f"{self.games:,} played", f"{self.wins:,} won"]
        else:
            facts = ["Won" if self.game.status == Status.WON else f"{self.game.home} home"]
            if self.rank:
                expired = self.game.status == Status.EXPIRED
                facts.append("expired" if expired else clock(self.game.duration))
        if self.hints:
            facts.append(f"{self.hints:,} hint{pluralize(self.hints)}")
        if self.game_id and (rating := PublicRating.of(self.player).settled):
            facts.append(f"rated {rating:,}")
        return " \N{MIDDLE DOT} ".join(facts)

    def to_json(self) -> dict[str, Any]:
        line = {
            "rank": self.rank,
            "player": self.player.username,
            "player_id": self.player_id,
            "score": self.score,
            "hints": self.hints,
        }
        if self.game is None:
            return line | {"games": self.games, "wins": self.wins}
        seconds = self.game.duration // timedelta(seconds=1)
        return line | {"game": self.game_id, "status": self.game.status, "seconds": seconds}


Describe = Callable[[Entry], dict[str, Any]]
_AS_JSON: Describe = methodcaller("to_json")


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    me: Entry | None
    players: int
    number: int
    size: int

    @property
    def pages(self) -> int:
        return max(1, ceil(self.players / self.size))

    @property
    def me_elsewhere(self) -> Entry | None:
        return None if self.me in self.entries else self.me

    def to_json(self, describe: Describe = _AS_JSON) -> dict[str, Any]:
        return {
            "entries": list(map(describe, self.entries)),
            "me": self.me and describe(self.me),
            "players": self.players,
            "page": self.number,
            "pages": self.pages,
        }

    def to_bots_json(self, describe: Describe = _AS_JSON) -> dict[str, Any]:
        bots = list(map(describe, self.entries))
        return {"bots": bots, "bots_page": self.number, "bots_pages": self.pages}
