"""The ideas of the game. Each has a lesson, and mistakes and puzzles are sorted by them."""

from enum import StrEnum


class Theme(StrEnum):
    """In the order of the lessons. The value is stored, and is its lesson's address."""

    JOBS = "jobs"
    REVERSE = "reverse"
    ACROSS = "across"
    KINGS = "kings"
    EMPTY_PILE = "empty-pile"
    HOLDING = "holding"
    REMARKING = "changing-marks"
    POINTS = "points"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Theme.JOBS: "Give each card a job",
    Theme.REVERSE: "Reverse order",
    Theme.ACROSS: "Clashes across piles",
    Theme.KINGS: "Kings",
    Theme.EMPTY_PILE: "The empty pile",
    Theme.HOLDING: "Holding a card back",
    Theme.REMARKING: "Changing a mark",
    Theme.POINTS: "Playing for points",
}
