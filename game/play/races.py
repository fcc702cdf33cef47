"""A race: a contest on one deal, which all begin together and which ends with its last game."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from .. import modes
from ..engine import Status
from ..models import Deal, Game
from ..service import queues
from ..service.refusals import TryAgain
from . import contests
from .deadlines import expire_overdue


def unopened_deals(level: str) -> QuerySet[Deal]:
    return contests.pool(Deal.Kind.RACE, level)


@transaction.atomic
def start_race(level: str, player_ids: Iterable[int], start: datetime, end: datetime) -> Deal:
    """Claim a deal that nobody has seen, with a game on it for each player."""
    if not (claimed := contests.claim(Deal.Kind.RACE, level, 1, start, end)):
        queues.request(queues.MINT_RACE_DEALS)
        raise TryAgain("no_race_deal", "A fresh deal is being prepared. Start again in a moment.")
    [deal] = claimed
    Game.objects.bulk_create(
        Game(deal=deal, mode=modes.RACE.name, player_id=player, started_at=start, deadline=end)
        for player in player_ids
    )
    transaction.on_commit(lambda: queues.request(queues.MINT_RACE_DEALS))
    return deal


def settle_race(deal: Deal) -> None:
    expire_overdue(Game.objects.filter(deal=deal))


@transaction.atomic
def end_race_if_all_ended(deal: Deal) -> None:
    # Without the lock, two last finishers would each see the other as still playing.
    Deal.objects.select_for_update(no_key=True).get(pk=deal.pk)
    games = Game.objects.filter(deal=deal).with_rules(raced=True)
    if not games.filter(status=Status.PLAYING).exists():
        end = games.aggregate(last=Max("ended_at"))["last"] or timezone.now()
        Deal.objects.filter(pk=deal.pk, public_at__gt=end).update(public_at=end)
