"""When a hint can be had."""

import asyncio
from concurrent.futures import Future
from functools import partial

from .. import advisor
from ..engine import View
from ..models import Game
from ..service import advisors
from ..service.refusals import Forbidden, Refusal


def warm_up() -> Future[None]:
    return advisors.start()


def require_available(game: Game) -> None:
    if not game.rules.hints:
        raise Forbidden("no_hints", f"There are no hints in a {game.mode}.")
    if not game.position.card_moves():
        reason = "No card can move" if game.is_playing else "The game is over"
        raise Refusal("no_hint", f"{reason}, so there is no hint. You were not charged.")


async def advise(view: View) -> advisor.Advice:
    return await asyncio.wrap_future(advisors.HINTS.submit(partial(advisor.advise, view)))
