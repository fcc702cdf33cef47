"""A race's deal and games. The deal's two times say when the race starts and ends."""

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
from .deadlines import expire_overdue


def unopened_deals(level: str) -> QuerySet[Deal]:
    return Deal.objects.filter(kind=Deal.Kind.RACE, level=level, opens_at=None)


@transaction.atomic
def start_race(level: str, player_ids: Iterable[int], start: datetime, end: datetime) -> Deal:
    """Claim a deal that nobody has seen, with a game on it for each player."""
    deal = unopened_deals(level).select_for_update(skip_locked=True).order_by("number").first()
    if deal is None:
        queues.request(queues.MINT_RACE_DEALS)
        raise TryAgain("no_race_deal", "A fresh deal is being prepared. Start again in a moment.")
    deal.opens_at, deal.public_at = start, end
    deal.save(update_fields=["opens_at", "public_at"])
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
