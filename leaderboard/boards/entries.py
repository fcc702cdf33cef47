"""What a board shows, as plain values, which are cheap to build, to cache and to compare."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import lru_cache
from math import ceil
from operator import methodcaller
from typing import Any, Self

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import User
from game import visibility
from game.deals.calendar import clock
from game.engine import Status
from game.wording import formats

ABOUT_PLAYER = ("pk", "username", "is_active", "private")

_reverse = lru_cache(maxsize=2048)(reverse)


@dataclass(frozen=True)
class Player:
    pk: int
    name: str
    is_active: bool
    private: bool
    hidden_for: visibility.Reason | None = None

    @classmethod
    def of(cls, user: User) -> Self:
        return cls(user.pk, user.username, user.is_active, user.private)

    @property
    def is_hidden(self) -> bool:
        return self.hidden_for is not None

    @property
    def username(self) -> str:
        """Worded only now, so that one reading of a board serves every language."""
        return str(self.hidden_for.label) if self.hidden_for else self.name


@dataclass(frozen=True)
class Played:
    """A game, on its deal's board."""

    pk: str
    status: str
    home: int
    seconds: int
    # Its player's, if it is settled.
    rating: int | None

    @property
    def outcome(self) -> str:
        if self.status == Status.WON:
            return pgettext("result of a game", "Won")
        # Translators: how many cards a lost game got home, in small print under a player's name.
        return ngettext("{count} home", "{count} home", self.home).format(count=self.home)

    @property
    def time(self) -> str:
        if self.status == Status.EXPIRED:
            # Translators: in place of a game's duration, if its time ran out.
            return pgettext("game", "expired")
        return clock(timedelta(seconds=self.seconds))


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
        return replace(self, player=replace(self.player, name="", hidden_for=reason))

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
            # Translators: a number of games, in small print under a player's name.
            played = ngettext("{count} played", "{count} played", self.games)
            # Translators: a number of games, in small print under a player's name.
            won = ngettext("{count} won", "{count} won", self.wins)
            facts = [
                played.format(count=formats.number(self.games)),
                won.format(count=formats.number(self.wins)),
            ]
        else:
            facts = [self.game.outcome, self.game.time] if self.rank else [self.game.outcome]
        if self.hints:
            hints = ngettext("{count} hint", "{count} hints", self.hints)
            facts.append(hints.format(count=formats.number(self.hints)))
        if self.game and self.game.rating and self.player_id:
            # Translators: a player's rating, in small print under their name.
            facts.append(_("rated {rating}").format(rating=formats.number(self.game.rating)))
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
