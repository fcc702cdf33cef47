"""The ideas of the game. Each leads to a lesson, and mistakes and puzzles are sorted by them."""

from enum import StrEnum


class Theme(StrEnum):
    """The value is stored, and sent by the API."""

    JOBS = "jobs"
    REVERSE = "reverse"
    ACROSS = "across"
    KINGS = "kings"
    EMPTY_PILE = "empty-pile"
    HOLDING = "holding"
    REMARKING = "changing-marks"
    POINTS = "points"

    @property
    def lesson(self) -> str:
        """The name of the lesson that teaches it."""
        return _LESSONS[self]


# Each theme once had a lesson of its own name. Its address and its finishers follow this table too.
_LESSONS = {
    Theme.JOBS: "holding",
    Theme.REVERSE: "gaps",
    Theme.ACROSS: "gaps",
    Theme.KINGS: "kings",
    Theme.EMPTY_PILE: "kings",
    Theme.HOLDING: "holding",
    Theme.REMARKING: "points",
    Theme.POINTS: "points",
}
