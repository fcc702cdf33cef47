"""Who takes part. Each change holds the contest's lock, and then tells its sockets."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from game.contest_kinds import Phase
from game.realtime.broadcasts import announce
from game.service.refusals import Forbidden, NotFound, Refusal
from game.wording import formats

from .models import Contest

AnyContest = TypeVar("AnyContest", bound=Contest)


@contextmanager
def changing(contest: AnyContest) -> Iterator[AnyContest]:
    """The contest as it is now, locked, so that two cannot take the last place."""
    row = type(contest)._default_manager.filter(pk=contest.pk)
    with transaction.atomic():
        if not (locked := row.select_for_update(no_key=True).first()):
            raise NotFound(contest.rules.unknown)
        yield locked
        announce(contest.group, {})


def join(contest: Contest, player_id: int) -> None:
    # Before the lock, for which a crowd that starts together waits in line.
    if contest.roster.filter(player=player_id).exists():
        return
    with changing(contest) as contest:
        contest.require_phase(*contest.rules.joinable)
        if contest.has_removed(player_id):
            raise Forbidden("removed", _("The host removed you from this room."))
        others = contest.roster.exclude(player=player_id)
        if contest.capacity and others.count() >= contest.capacity:
            gaps = {"count": contest.capacity, "capacity": formats.number(contest.capacity)}
            raise Refusal("full", contest.rules.full.format(**gaps), 409)
        contest.enrol(player_id)


def leave(contest: Contest, player_id: int) -> None:
    """Only before the start, so that nobody who has a game is without a place."""
    with changing(contest) as contest:
        contest.require_phase(Phase.WAITING)
        contest.roster.filter(player=player_id).delete()
