"""Finding deals. One that has not opened is not found, whoever asks."""

from datetime import date

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from ..engine import Level
from ..models import Deal, Encounter
from ..service import queues
from ..service.refusals import NotFound, TryAgain
from ..service.viewer import Viewer
from . import calendar

MAX_DEAL_NUMBER = 2**31 - 1


def dailies() -> QuerySet[Deal]:
    """The dailies up to today's."""
    return Deal.objects.filter(daily__date__lte=calendar.today()).select_related("daily")


def daily_on(day: date) -> Deal:
    if deal := dailies().filter(daily__date=day).first():
        return deal
    if day == calendar.today():
        queues.request(queues.MINT_DAILIES)
        raise TryAgain("daily_not_ready", "Today's deal is being prepared. Try again in a moment.")
    raise NotFound(f"There is no daily for {day.isoformat()}.")


def todays_daily() -> Deal:
    return daily_on(calendar.today())


def closed_contests() -> QuerySet[Deal]:
    """The deals that ratings come from, in the order in which they closed."""
    closed = Deal.objects.filter(kind__in=Deal.RATED_KINDS, public_at__lte=timezone.now())
    return closed.order_by("public_at", "pk")


def level_deals(level: str) -> QuerySet[Deal]:
    if level not in list(Level):
        raise NotFound(f"A level is {Level.in_words()}.")
    return Deal.objects.filter(kind=Deal.Kind.LEVEL, level=level)


def level_deal(level: str, number: int) -> Deal:
    deals = level_deals(level)
    if number <= MAX_DEAL_NUMBER and (deal := deals.filter(number=number).first()):
        return deal
    raise NotFound(f"{level.title()} has {deals.count()} deals so far, and no deal {number}.")


def find_deal(kind: str, level: str, number: int) -> Deal:
    deal = None
    if kind in Deal.Kind.values and level in list(Level) and number <= MAX_DEAL_NUMBER:
        deal = Deal.objects.filter(kind=kind, level=level, number=number).first()
    if deal is None or not deal.is_open:
        raise NotFound("There is no such deal.")
    return deal


def unmet_deal(viewer: Viewer, level: str, grade: int | None = None) -> Deal:
    """The lowest-numbered deal new to the viewer, so that players meet on the same boards."""
    met = Encounter.objects.of(viewer)
    deals = level_deals(level).exclude(pk__in=met.values("deal"))
    if grade:
        deals = deals.filter(grade=grade)
    # Someone's very first deal is the gentlest there is.
    order = ["number"] if met.exists() else ["grade", "number"]
    running_low = settings.LEVEL_DEALS_AHEAD // 2 + 1
    unmet: list[Deal] = list(deals.order_by(*order)[: running_low + 1])
    if len(unmet) <= running_low:
        queues.request(queues.MINT_LEVEL_DEALS)
    if not unmet and not met.filter(deal__in=level_deals(level)).exists():
        raise TryAgain(
            "pool_empty", f"The first {level.title()} deals are being dealt: try again in a moment."
        )
    if not unmet:
        raise TryAgain(
            "pool_empty",
            "You have met every deal of this kind. More are being dealt: try again in a moment.",
        )
    return unmet[0]
