"""The lessons in their order, by the name in their address."""

from .gaps import GAPS
from .holding import HOLDING
from .kings import KINGS
from .points import POINTS
from .steps import Lesson
from .three_piles import THREE_PILES

LESSONS: dict[str, Lesson] = {
    "kings": KINGS,
    "gaps": GAPS,
    "holding": HOLDING,
    "points": POINTS,
    "three-piles": THREE_PILES,
}
