"""The tutorial and the eight lessons, by the name in their address."""

from ...themes import Theme
from . import first, later
from .steps import Lesson

TUTORIAL = "tutorial"

LESSONS: dict[str, Lesson] = {
    TUTORIAL: first.TUTORIAL,
    Theme.JOBS: first.JOBS,
    Theme.REVERSE: first.REVERSE,
    Theme.ACROSS: first.ACROSS,
    Theme.KINGS: first.KINGS,
    Theme.EMPTY_PILE: later.EMPTY_PILE,
    Theme.HOLDING: later.HOLDING,
    Theme.REMARKING: later.REMARKING,
    Theme.POINTS: later.POINTS,
}


def title_of(lesson: str) -> str:
    return "First moves" if lesson == TUTORIAL else Theme(lesson).label
