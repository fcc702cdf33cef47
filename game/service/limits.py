"""Limits above any real use, counted in the cache so that processes share them.

They count per account or guest wherever they can, so a classroom behind one address can play.
"""

import ipaddress
import json
import random
import time
from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from . import limit_messages
from .refusals import Refusal
from .viewer import Viewer

MAX_JSON_DEPTH = 8
MAX_MESSAGE_BYTES = 4096
_PERIODS = {"minute": 60, "hour": 3600}


class RateLimited(Refusal):
    def __init__(self, message: StrOrPromise, seconds: int) -> None:
        super().__init__("rate_limited", message, 429, retry_after=seconds)


@dataclass(frozen=True)
class Rate:
    what: str
    most: int
    per: str

    def count(self, who: str) -> None:
        key = self._key(who)
        try:
            used = 1 if cache.add(key, 1, _PERIODS[self.per]) else cache.incr(key)
        except ValueError:  # the counter lapsed between the two calls
            used = 1
        if used > self.most:
            raise self._refusal()

    def require_room(self, who: str) -> None:
        """For what is counted only after it has been tried."""
        if cache.get(self._key(who), 0) >= self.most:
            raise self._refusal()

    def count_request(self, request: HttpRequest) -> None:
        viewer = Viewer.of(request)
        if viewer.known:
            self.count(viewer.tag)
        if not viewer.signed_in:
            # A guest can drop the cookie and be someone new, so the address has a limit too.
            crowd = Rate(f"{self.what} for guests at one address", self.most * CROWD, self.per)
            crowd.count(address_of(request))

    def _key(self, who: str) -> str:
        window = int(time.time()) // _PERIODS[self.per]
        return f"rate:{self.what.replace(' ', '-')}:{who}:{window}"

    def _refusal(self) -> RateLimited:
        wait = _PERIODS[self.per] - int(time.time()) % _PERIODS[self.per]
        # Lazy, since sockets count on threads that have no language.
        return RateLimited(lazy(limit_messages.of_rate, str)(self.what, self.most, wait), wait)


@dataclass(frozen=True)
class Slots:
    """At most so many at once. A slot lapses unless renewed, so a killed process holds none."""

    what: str
    most: int

    LAPSE_SECONDS = 90

    def take(self, who: str) -> str:
        slots = [f"seat:{who}:{number}" for number in range(self.most)]
        if cache.add(slot := random.choice(slots), 1, self.LAPSE_SECONDS):
            return slot
        taken = cache.get_many(slots)
        for slot in slots:
            if slot not in taken and cache.add(slot, 1, self.LAPSE_SECONDS):
                return slot
        raise RateLimited(lazy(limit_messages.of_slots, str)(self.what, self.most), 30)

    @classmethod
    def renew_all(cls, slots: list[str]) -> None:
        cache.set_many(dict.fromkeys(slots, 1), cls.LAPSE_SECONDS)

    def release(self, slot: str) -> None:
        cache.delete(slot)


class MessageBudget:
    """One socket's messages. The burst lets whole games through at full speed."""

    BURST = 600
    PER_SECOND = 100

    def __init__(self) -> None:
        self._left = float(self.BURST)
        self._at = time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left = min(self.BURST, self._left + (now - self._at) * self.PER_SECOND)
        self._at = now
        if self._left < 1:
            message = ngettext(
                "The limit is {count} message per second.",
                "The limit is {count} messages per second.",
                self.PER_SECOND,
            )
            raise RateLimited(message.format(count=self.PER_SECOND), 1)
        self._left -= 1


CROWD = 20
# Each has its sentence in `limit_messages`.
NEW_GAMES = Rate("new games", 60, "minute")
HINTS = Rate("hints", 600, "minute")
CHECKS = Rate("lock checks", 1200, "minute")
POSTED_MESSAGES = Rate("messages", MessageBudget.PER_SECOND * 60, "minute")
REVIEWS = Rate("new reviews", 20, "minute")
LESSONS = Rate("finished lessons", 60, "minute")
MARKING = Rate("changes of who keeps the marks", 60, "minute")
LEAGUES = Rate("new leagues", 20, "hour")
RACES = Rate("new race rooms", 60, "hour")
TOURNAMENTS = Rate("new tournaments", 20, "hour")
REPORTS = Rate("reports", 10, "hour")
# Not allauth's counters: each has a lock, and refuses whoever has waited a second for it.
SIGN_UPS = Rate("sign-ups from one address", 120, "minute")
SIGN_INS = Rate("sign-ins from one address", 240, "minute")
WRONG_PASSWORDS = Rate("wrong passwords from one address", 120, "minute")
RESETS = Rate("password resets from one address", 60, "minute")
RESET_LINKS = Rate("uses of reset links from one address", 60, "minute")
SOCKETS = Slots("open sockets per player", 30)
SOCKETS_OF_STRANGERS = Slots("open sockets for visitors at one address", 500)


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return address


def parse_json(text: str | bytes) -> Any:
    try:
        value = json.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise Refusal("bad_json", _("That is not JSON.")) from None
    if isinstance(text, str) and text.count("[") + text.count("{") <= MAX_JSON_DEPTH:
        return value
    level = [value]
    for _depth in range(MAX_JSON_DEPTH + 1):
        if not (containers := [each for each in level if isinstance(each, list | dict)]):
            return value
        level = [
            x for each in containers for x in (each.values() if isinstance(each, dict) else each)
        ]
    raise _too_deep()


def _too_deep() -> Refusal:
    message = ngettext(
        "The limit is {count} level of nested JSON.",
        "The limit is {count} levels of nested JSON.",
        MAX_JSON_DEPTH,
    )
    return Refusal("too_deep", message.format(count=MAX_JSON_DEPTH))
