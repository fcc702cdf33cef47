"""A player's report. The caller has seen to it that the sender can see the subject."""

from django.db import transaction
from django.db.models import Model

from accounts.models import User

from ..models import Game
from ..service import limits
from . import cases
from .models import Reason, Report


def send(sender: User, reason: Reason, subject: Model) -> None:
    """It tells the sender nothing, not even that it was needless."""
    limits.REPORTS.count(str(sender.pk))
    dismissed = cases.about(reason, subject).dismissed()
    same = dismissed.filter(name=cases.name_at_issue(reason, subject), reports__sender=sender)
    if same.exists() or _is_dealt_with(reason, subject):
        return
    with transaction.atomic():
        Report.objects.get_or_create(case=cases.open_case(reason, subject), sender=sender)


def _is_dealt_with(reason: Reason, subject: Model) -> bool:
    if isinstance(subject, Game):
        return subject.struck_at is not None and not subject.held
    # A banned player's name is still on the boards.
    return isinstance(subject, User) and not subject.is_active and reason != Reason.NAME
