"""What a board shows, as plain values, which are cheap to build, to cache and to compare."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import lru_cache
from math import ceil
from operator import methodcaller
from typing import Any, Self

from django.template.defaultfilters import pluralize
from django.urls import reverse

from accounts.models import User
from game import visibility
from game.deals.calendar import clock
from game.engine import Status

ABOUT_PLAYER = ("pk", "username", "is_active", "private")

_reverse = lru_cache(maxsize=2048)(reverse)


@dataclass(frozen=True)
class Player:
    pk: int
    username: str
    is_active: bool
    private: bool
    is_hidden: bool = False

    @classmethod
    def of(cls, user: User) -> Self:
        return cls(user.pk, user.username, user.is_active, user.private)


@dataclass(frozen=True)
class Played:
    """A game, on its deal's board."""

    pk: str
    status: str
    home: int
    seconds: int
    # Its player's, if it is settled.
    rating: int | None


@dataclass(frozen=True)
class Entry:
    """One line. It has a game on a deal's board, and no rank if it is a bot's."""

    rank: int | None
    player: Player
    score: int
    hints: int = 0
    games: int = 1
    wins: int = 0
    game: Played | None = None

    def as_seen(self, hidden: visibility.Hidden) -> Self:
        if not (reason := hidden.get(self.player.pk)):
            return self
        nameless = replace(self.player, username=str(reason.label), is_hidden=True)
        return replace(self, player=nameless)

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
        return _reverse("profile", args=(self.player_id,)) if has_one else None

    @property
    def replay(self) -> str | None:
        return _reverse("replay", args=(self.game_id,)) if self.game_id else None

    @property
    def detail(self) -> str:
        if self.game is None:
            facts = [f"{self.games:,} played", f"{self.wins:,} won"]
        else:
            facts = ["Won" if self.game.status == Status.WON else f"{self.game.home} home"]
            if self.rank:
                expired = self.game.status == Status.EXPIRED
                facts.append("expired" if expired else clock(timedelta(seconds=self.game.seconds)))
        if self.hints:
            facts.append(f"{self.hints:,} hint{pluralize(self.hints)}")
        if self.game and self.game.rating and self.player_id:
            facts.append(f"rated {self.game.rating:,}")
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
        game = self.game
        return line | {"game": self.game_id, "status": game.status, "seconds": game.seconds}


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
        return None if self.me is None or self.me in self.entries else self.me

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
