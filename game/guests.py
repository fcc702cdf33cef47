"""A guest's games, lessons and puzzles: handed to their account at sign-in, or forgotten."""

from datetime import datetime

from django.db import transaction

from . import play
from .learn.models import FinishedLesson
from .models import Deal, Game
from .puzzles import standing
from .puzzles.models import Puzzler, Try
from .service.viewer import Viewer

_PURGE_BATCH = 100


@transaction.atomic
def adopt(guest: Viewer, account: Viewer) -> list[Deal]:
    """Returns the deals on which that has unranked the account's game in progress."""
    unranked = play.adopt_guest(guest, account)
    _adopt_lessons(guest, account)
    _adopt_puzzles(guest, account)
    return unranked


def purge(before: datetime) -> None:
    play.purge_guests(before)
    _purge_lessons(before)
    _purge_puzzles(before)


def _adopt_lessons(guest: Viewer, account: Viewer) -> None:
    rows = FinishedLesson.objects.of(guest)
    copies = [
        FinishedLesson(lesson=row.lesson, finished_at=row.finished_at, **account.as_owner)
        for row in rows
    ]
    FinishedLesson.objects.bulk_create(copies, ignore_conflicts=True)
    rows.delete()


def _adopt_puzzles(guest: Viewer, account: Viewer) -> None:
    """The histories merge. An account that has a rating of its own keeps that one."""
    if not (theirs := Puzzler.objects.of(guest).select_for_update().first()):
        return
    own = standing.locked(account)
    if not own.rated_tries:
        own.rating, own.deviation = theirs.rating, theirs.deviation
        own.rated_tries = theirs.rated_tries
        own.save()
    theirs.delete()

    guests, accounts = Try.objects.of(guest), Try.objects.of(account)
    # An answer seen as a guest must not be handed in for a rating.
    answered = guests.filter(tried_at__isnull=False).values("puzzle")
    accounts.filter(tried_at=None, puzzle__in=answered).delete()
    guests.filter(puzzle__in=accounts.values("puzzle")).delete()
    guests.update(player_id=account.user_id, guest="")


def _purge_lessons(before: datetime) -> None:
    """Forget the lessons of guests who have no game left, and finished none since this moment."""
    of_guests = FinishedLesson.objects.filter(player=None)
    playing = Game.objects.filter(player=None).values("guest")
    learning = of_guests.filter(finished_at__gte=before).values("guest")
    of_guests.exclude(guest__in=playing).exclude(guest__in=learning).delete()


def _purge_puzzles(before: datetime) -> None:
    """Forget guests who have met no puzzle since this moment. Drills go with their games."""
    gone = Puzzler.objects.filter(player=None, seen_at__lt=before)
    while keys := list(gone.values_list("guest", flat=True)[:_PURGE_BATCH]):
        with transaction.atomic():
            Try.objects.filter(guest__in=keys).delete()
            Puzzler.objects.filter(guest__in=keys).delete()
