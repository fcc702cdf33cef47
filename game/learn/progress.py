"""Which lessons someone has finished."""

from datetime import datetime

from ..models import Game
from ..service.viewer import Viewer
from .models import FinishedLesson


def finished_by(viewer: Viewer) -> set[str]:
    return set(FinishedLesson.objects.of(viewer).values_list("lesson", flat=True))


def finish(viewer: Viewer, lesson: str) -> None:
    FinishedLesson.objects.get_or_create(lesson=lesson, **viewer.as_owner)


def hand_over(guest: Viewer, account: Viewer) -> None:
    rows = FinishedLesson.objects.of(guest)
    copies = [
        FinishedLesson(lesson=row.lesson, finished_at=row.finished_at, **account.as_owner)
        for row in rows
    ]
    FinishedLesson.objects.bulk_create(copies, ignore_conflicts=True)
    rows.delete()


def purge_guests(before: datetime) -> None:
    """Forget the lessons of guests who have no game left, and finished none since this moment."""
    of_guests = FinishedLesson.objects.filter(player=None)
    playing = Game.objects.filter(player=None).values("guest")
    learning = of_guests.filter(finished_at__gte=before).values("guest")
    of_guests.exclude(guest__in=playing).exclude(guest__in=learning).delete()
