"""Opening and closing cases. A subject is a player, a game, a league or a tournament."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from ..models import Game
from ..signals import game_cleared
from .models import Case, CaseQuerySet, Reason, Report

KEPT_DAYS = 90


def key_of(reason: Reason, subject: Model) -> str:
    return f"{reason}:{_field_for(subject)}:{subject.pk}"


def about(reason: Reason, subject: Model) -> CaseQuerySet:
    return Case.objects.filter(key=key_of(reason, subject))


def name_at_issue(reason: Reason, subject: Model) -> str:
    return str(subject) if reason == Reason.NAME else ""


@transaction.atomic
def open_case(reason: Reason, subject: Model, **findings: Any) -> Case:
    """The one that is waiting already, if there is one, with these findings added."""
    changes = {"name": name_at_issue(reason, subject), **findings}
    new = {"reason": reason, f"{_field_for(subject)}_id": subject.pk, **changes}
    if isinstance(subject, Game):
        new["player_id"] = subject.player_id
    waiting = Case.objects.waiting()
    return waiting.update_or_create(changes, new, key=key_of(reason, subject))[0]


def uphold(reason: Reason, subject: Model) -> None:
    """A moderator has acted on the subject, from whichever page."""
    about(reason, subject).waiting().update(closed_at=timezone.now(), upheld=True)


@transaction.atomic
def dismiss(case: Case) -> bool:
    """False if it has been closed or flagged since it was read."""
    unchanged = Case.objects.waiting().filter(pk=case.pk, flagged=case.flagged)
    name = name_at_issue(Reason(case.reason), case.subject)
    if not unchanged.update(closed_at=timezone.now(), name=name):
        return False
    if case.game and case.flagged:
        game_cleared.send(Game, game=case.game)
    return True


def purge() -> None:
    """An accepted name is remembered, without its reports, or the next check would raise it."""
    old = Case.objects.filter(closed_at__lt=timezone.now() - timedelta(days=KEPT_DAYS))
    Report.objects.filter(case__in=old).delete()
    old.exclude(reason=Reason.NAME, upheld=False).delete()


def _field_for(subject: Model) -> str:
    return "player" if (name := str(subject._meta.model_name)) == "user" else name
