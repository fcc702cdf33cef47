"""How far one newcomer has come, judged from their games."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from game import modes
from game.engine import Status

# A game that is left stays open for a week. Waiting for that would count the wins first.
LEFT_AFTER = timedelta(hours=1)
# UTC's midnight is someone's evening, and playing on through it is not coming back.
SAME_VISIT = timedelta(hours=3)

PLAYED_OUT = (Status.WON, Status.LOST)


class Played(NamedTuple):
    """A game's columns."""

    player: int | None
    guest: str
    started_at: datetime
    mode: str
    status: str
    placed: int  # stock cards


class Ending(StrEnum):
    WON = auto()
    LOST = auto()
    RESIGNED = auto()
    LEFT = auto()


class Step(StrEnum):
    """The path that the home page leads along. Any step but the first can be skipped."""

    BEGAN = auto()
    MOVED = auto()
    FINISHED = auto()
    WON = auto()
    SIGNED_UP = auto()
    DAILY = auto()


def ending_of(game: Played, now: datetime) -> Ending | None:
    """None while it may still be in play."""
    if game.status == Status.PLAYING:
        return Ending.LEFT if now - game.started_at >= LEFT_AFTER else None
    return Ending.LEFT if game.status == Status.EXPIRED else Ending(game.status)


def steps_of(games: Sequence[Played]) -> set[Step]:
    taken = {
        Step.BEGAN: True,
        Step.MOVED: any(game.placed for game in games),
        Step.FINISHED: any(game.status in PLAYED_OUT for game in games),
        Step.WON: any(game.status == Status.WON for game in games),
        Step.SIGNED_UP: games[0].player is not None,
        Step.DAILY: any(game.placed and modes.MODES[game.mode].summed for game in games),
    }
    return {step for step, is_taken in taken.items() if is_taken}


def stop_of(steps: set[Step]) -> Step | None:
    """The first step not taken. Whoever has played a daily did not stop, whatever they skipped.

    >>> stop_of({Step.BEGAN, Step.MOVED, Step.SIGNED_UP}).value
    'finished'
    """
    return None if Step.DAILY in steps else next(step for step in Step if step not in steps)


def came_back(games: Sequence[Played], days_later: int) -> bool:
    first = games[0].started_at
    day = first.date() + timedelta(days=days_later)
    return any(
        game.started_at.date() == day and game.started_at - first >= SAME_VISIT for game in games
    )
