"""The advisor's own threads, so that a hint never holds up a move."""

import asyncio
import threading
from concurrent.futures import Future, ThreadPoolExecutor

from django.conf import settings

from .. import advisor
from ..engine import View
from ..models import Game
from ..service.refusals import Forbidden, Refusal, TryAgain

_pool = ThreadPoolExecutor(settings.HINT_THREADS, "hints")
_places = threading.BoundedSemaphore(settings.HINT_THREADS + settings.HINTS_WAITING)


def warm_up() -> Future[None]:
    return _pool.submit(advisor.warm)


def require_available(game: Game) -> None:
    if not game.rules.hints:
        raise Forbidden("no_hints", f"There are no hints in a {game.mode}.")
    if not game.position.card_moves():
        reason = "No card can move" if game.is_playing else "The game is over"
        raise Refusal("no_hint", f"{reason}, so there is no hint. You were not charged.")


async def advise(view: View) -> advisor.Advice:
    if not _places.acquire(blocking=False):
        raise TryAgain("hints_busy", "The advisor is busy. Try again; you were not charged.", 1)
    work = _pool.submit(advisor.advise, view)
    work.add_done_callback(lambda _: _places.release())
    return await asyncio.wrap_future(work)
