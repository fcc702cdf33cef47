"""The advisor's own threads, so that neither a hint nor a check holds up a move."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from django.conf import settings

from .. import advisor
from ..engine import View
from ..models import Game
from ..service.refusals import Forbidden, Refusal, TryAgain

T = TypeVar("T")

_pool = ThreadPoolExecutor(settings.HINT_THREADS, "hints")


@dataclass(eq=False)
class Lane:
    """One kind of question, with places of its own, so that checks cannot crowd hints out."""

    busy_code: str
    places: threading.Semaphore

    def submit(self, think: Callable[[], T]) -> Future[T]:
        if not self.places.acquire(blocking=False):
            raise self.busy()
        work = _pool.submit(think)
        work.add_done_callback(lambda _: self.places.release())
        return work

    def busy(self) -> Refusal:
        return TryAgain(self.busy_code, "The advisor is busy. Try again; you were not charged.", 1)


_PLACES = settings.HINT_THREADS + settings.HINTS_WAITING
HINTS = Lane("hints_busy", threading.BoundedSemaphore(_PLACES))
CHECKS = Lane("checks_busy", threading.BoundedSemaphore(_PLACES))
COACH = Lane("coach_busy", threading.BoundedSemaphore(_PLACES))


def warm_up() -> Future[None]:
    return _pool.submit(advisor.warm)


def require_available(game: Game) -> None:
    if not game.rules.hints:
        raise Forbidden("no_hints", f"There are no hints in a {game.mode}.")
    if not game.position.card_moves():
        reason = "No card can move" if game.is_playing else "The game is over"
        raise Refusal("no_hint", f"{reason}, so there is no hint. You were not charged.")


async def advise(view: View) -> advisor.Advice:
    return await asyncio.wrap_future(HINTS.submit(partial(advisor.advise, view)))
