"""A contest's deals, which nobody has seen, guarded for a window.

The window is the deal's two times, and every game's deadline is its end.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from ..contest_kinds import ContestKind
from ..engine import Status
from ..models import Deal, Game, GameQuerySet
from ..service import queues
from ..service.refusals import TryAgain
from .deadlines import expire_overdue


def pool(kind: ContestKind, level: str) -> QuerySet[Deal]:
    return Deal.objects.of_kind(kind.deal, level=level, opens_at=None)


@transaction.atomic
def claim(kind: ContestKind, level: str, count: int, start: datetime, end: datetime) -> list[Deal]:
    """Give so many deals of the pool this window. If it has too few, they are minted first."""
    deals = list(pool(kind, level).select_for_update(skip_locked=True).order_by("number")[:count])
    if len(deals) < count:
        queues.request(kind.minting, level, str(count))
        raise TryAgain("no_deals", kind.no_deals)
    for deal in deals:
        deal.opens_at, deal.public_at = start, end
    Deal.objects.bulk_update(deals, ["opens_at", "public_at"])
    transaction.on_commit(lambda: queues.request(kind.minting))
    return deals


def release(unseen: QuerySet[Deal]) -> None:
    """Put deals back into the pool, unless their window has closed and made them public."""
    unseen.filter(public_at__gt=timezone.now()).update(opens_at=None, public_at=None)


def start_together(kind: ContestKind, deal: Deal, player_ids: Iterable[int]) -> None:
    """A game for each player, which begins when the deal opens."""
    window = {"started_at": deal.opens_at, "deadline": deal.public_at}
    Game.objects.bulk_create(
        Game(deal=deal, mode=kind.mode.name, player_id=player, **window) for player in player_ids
    )


@transaction.atomic
def end_if_all_ended(deal: Deal) -> None:
    """Close the window of a deal that was started together, as of its last game's end."""
    # Without the lock, two last finishers would each see the other as still playing.
    Deal.objects.select_for_update(no_key=True).get(pk=deal.pk)
    games = Game.objects.filter(deal=deal).with_rules(raced=True)
    if not games.filter(status=Status.PLAYING).exists():
        end = games.aggregate(last=Max("ended_at"))["last"] or timezone.now()
        Deal.objects.filter(pk=deal.pk, public_at__gt=end).update(public_at=end)


def cut_short(games: GameQuerySet) -> None:
    """End those of these games that are in progress, each with its score."""
    games.playing().update(deadline=timezone.now())
    expire_overdue(games)
