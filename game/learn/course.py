"""The way from the rules to a first win and beyond, and how far someone has come on it."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from ..engine import Status
from ..models import Game
from ..puzzles.models import Try
from ..service.viewer import Viewer
from ..themes import Theme
from .lessons import LESSONS, TUTORIAL, title_of
from .models import FinishedLesson

FIRST_WIN, PUZZLES = "first-win", "puzzles"
# Four lessons are enough to win with the coach's help, and fit in a half hour with that game.
ORDER: tuple[str, ...] = (TUTORIAL, *list(Theme)[:4], FIRST_WIN, *list(Theme)[4:], PUZZLES)


@dataclass(frozen=True)
class Stage:
    title: str
    summary: str
    action: str
    address: str  # empty where a game has to be started
    done: bool = False


def address_of(lesson: str) -> str:
    return reverse("tutorial") if lesson == TUTORIAL else reverse("lesson", args=[lesson])


def lesson_after(lesson: str) -> Theme | None:
    """Unless a game or the puzzles come next."""
    following = ORDER[ORDER.index(lesson) + 1]
    return following if isinstance(following, Theme) else None


def finish(viewer: Viewer, lesson: str) -> None:
    FinishedLesson.objects.get_or_create(lesson=lesson, **viewer.as_owner)


class Course:
    """Each fact is read when it is first needed: a winner's home page needs only one."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    @cached_property
    def won(self) -> bool:
        return Game.objects.of(self.viewer).filter(status=Status.WON).exists()

    @cached_property
    def stages(self) -> dict[str, Stage]:
        return {name: self._stage(name) for name in ORDER}

    @cached_property
    def _finished(self) -> set[str]:
        return set(FinishedLesson.objects.of(self.viewer).values_list("lesson", flat=True))

    @cached_property
    def _coached(self) -> Game | None:
        latest = Game.objects.of(self.viewer).with_rules(coach=True).order_by("started_at").last()
        return latest.current() if latest else None

    @property
    def begun(self) -> bool:
        return bool(self._finished or self._coached or self.won)

    @property
    def next(self) -> Stage:
        waiting = [name for name in ORDER if name == PUZZLES or not self.stages[name].done]
        if self.begun and TUTORIAL in waiting:
            waiting.remove(TUTORIAL)
        if self._coached and FIRST_WIN in waiting:
            # A game under way comes first. After a loss, the other lessons come before a new try.
            waiting.remove(FIRST_WIN)
            waiting.insert(0 if self._coached.is_playing else -1, FIRST_WIN)
        return self.stages[waiting[0]]

    def _stage(self, name: str) -> Stage:
        if name == PUZZLES:
            summary = "One position, one idea. They grow harder as you do."
            solved = Try.objects.of(self.viewer).filter(right=True).exists()
            return Stage("Puzzles", summary, "Solve a puzzle", reverse("puzzles"), solved)
        if name == FIRST_WIN:
            title, summary = "Win a deal", "A coach stops you before a bad move. Hints are free."
            if self._coached and self._coached.is_playing:
                address = self._coached.get_absolute_url()
                return Stage(title, summary, "Continue your game", address, self.won)
            return Stage(title, summary, "Play with the coach", "", self.won)
        number = list(LESSONS).index(name)
        action = f"Start lesson {number}" if number else "Learn to play"
        summary, done = LESSONS[name].summary, name in self._finished
        return Stage(title_of(name), summary, action, address_of(name), done)
