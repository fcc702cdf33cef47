"""The way from a first win to the puzzles, and how far someone has come on it."""

from dataclasses import dataclass
from itertools import pairwise

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from ..engine import Status
from ..models import Game, GameQuerySet
from ..puzzles.models import Try
from ..service.compiled import compiled
from ..service.viewer import Viewer
from ..themes import Theme
from .lessons import LESSONS
from .models import FinishedLesson

TUTORIAL = "tutorial"
# Every name that is stored or linked to, with the lesson that it stands for. Earlier releases had
# a lesson for each theme, and a tutorial. Rows keep those names, which a player's download shows.
LESSON_NAMED: dict[str, str | None] = {
    TUTORIAL: None,
    **{theme.value: theme.lesson for theme in Theme},
    **{name: name for name in LESSONS},
}


@dataclass(frozen=True)
class Stage:
    title: StrOrPromise
    summary: StrOrPromise
    action: str
    address: str  # empty where a game has to be started
    done: bool = False


def address_of(lesson: str | None) -> str:
    """Of the course itself, for no lesson."""
    return reverse("lesson", args=[lesson]) if lesson else reverse("learn")


def lesson_after(lesson: str | None) -> str | None:
    return dict(pairwise(LESSONS)).get(lesson or "")


def finish(viewer: Viewer, lesson: str) -> None:
    FinishedLesson.objects.get_or_create(lesson=lesson, **viewer.as_owner)


class Course:
    """Each fact is read when it is first needed: a winner's home page needs only one."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    @cached_property
    def won(self) -> bool:
        return bool(_a_win(self.viewer))

    @cached_property
    def is_newcomer(self) -> bool:
        """Whether they have played only with the coach, if at all, and have yet to win."""
        return not (self.won or _a_game_alone(self.viewer))

    @cached_property
    def stages(self) -> list[Stage]:
        return [self._first_win, *self._lessons(), self._puzzles()]

    @property
    def begun(self) -> bool:
        return bool(self._finished or self._coached or self.won)

    @property
    def next(self) -> Stage:
        if not self.won:
            return self._first_win
        return next((stage for stage in self.stages if not stage.done), self.stages[-1])

    @cached_property
    def _finished(self) -> set[str | None]:
        names = FinishedLesson.objects.of(self.viewer).values_list("lesson", flat=True)
        return {LESSON_NAMED.get(name) for name in names}

    @cached_property
    def _coached(self) -> Game | None:
        return next((game.current() for game in _latest_coached(self.viewer)), None)

    @property
    def _first_win(self) -> Stage:
        title, summary = _("Win a deal"), _("A coach shows you how as you play. Hints are free.")
        if self._coached and self._coached.is_playing:
            address = self._coached.get_absolute_url()
            return Stage(title, summary, _("Continue your game"), address, self.won)
        return Stage(title, summary, _("Play with the coach"), "", self.won)

    def _lessons(self) -> list[Stage]:
        return [
            Stage(
                lesson.title,
                lesson.summary,
                _("Start lesson {number}").format(number=number),
                address_of(name),
                name in self._finished,
            )
            for number, (name, lesson) in enumerate(LESSONS.items(), start=1)
        ]

    def _puzzles(self) -> Stage:
        # Translators: "they" are the puzzles, which grow harder as the player improves.
        summary = _("One position, one idea. They grow harder as you do.")
        solved = Try.objects.of(self.viewer).filter(right=True).exists()
        return Stage(_("Puzzles"), summary, _("Solve a puzzle"), reverse("puzzles"), solved)


@compiled
def _a_win(viewer: Viewer) -> QuerySet[Game, str]:
    return Game.objects.of(viewer).filter(status=Status.WON).values_list("pk", flat=True)[:1]


@compiled
def _a_game_alone(viewer: Viewer) -> QuerySet[Game, str]:
    return Game.objects.of(viewer).with_rules(coach=False).values_list("pk", flat=True)[:1]


@compiled
def _latest_coached(viewer: Viewer) -> GameQuerySet:
    return Game.objects.of(viewer).with_rules(coach=True).order_by("-started_at")[:1]
