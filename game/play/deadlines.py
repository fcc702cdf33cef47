"""The one writer of expiries. Readers need none of it: they see `Game.current`."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from .. import deal_kinds
from ..models import Deal, Game, GameQuerySet
from .results import report_ends

BATCH = 100
# Once everyone else in a race has finished, those who have not moved by now are not waited for.
FIRST_MOVE_PATIENCE = timedelta(minutes=2)


def expire_batch(games: GameQuerySet) -> int:
    """Store up to `BATCH` expiries, with their boards. Any number of processes may at once."""
    _give_up_on_absent_racers(games)
    # A game that is locked is another writer's, or is left for the next batch.
    overdue = games.overdue().select_for_update(skip_locked=True, of=["self"])
    with transaction.atomic():
        expired = overdue.select_related("deal__daily").order_by("deadline")[:BATCH].current()
        Game.objects.bulk_update(expired, ["log", "v", "status", "ended_at"])
        report_ends(expired)
    return len(expired)


def expire_overdue(games: GameQuerySet) -> int:
    total = expired = expire_batch(games)
    while expired == BATCH:
        total += (expired := expire_batch(games))
    return total


def _give_up_on_absent_racers(games: GameQuerySet) -> None:
    now = timezone.now()
    racers = Game.objects.filter(deal=OuterRef("pk")).with_rules(raced=True)
    stalled = Deal.objects.filter(
        Exists(racers.ended()),
        ~Exists(racers.playing().filter(v__gt=0)),
        kind__in=deal_kinds.having(raced=True),
        opens_at__lte=now - FIRST_MOVE_PATIENCE,
        public_at__gt=now,
    )
    games.with_rules(raced=True).playing().filter(deal__in=stalled, v=0).update(deadline=now)
