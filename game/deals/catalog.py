"""Finding deals. One that has not opened is not found, whoever asks."""

from datetime import date, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .. import deal_kinds
from ..engine import Level
from ..models import GRADES, Deal, Encounter
from ..service import queues
from ..service.compiled import compiled
from ..service.refusals import NotFound, TryAgain
from ..service.viewer import Viewer
from ..wording.errors import level_names
from ..wording.titles import level_title
from . import calendar

MAX_DEAL_NUMBER = 2**31 - 1
# Of one level, once its pool is full. Nobody plays so many, but a program can begin them.
MOST_NEW_DEALS_AN_HOUR = 30


def dailies() -> QuerySet[Deal]:
    """The dailies up to today's."""
    return Deal.objects.filter(daily__date__lte=calendar.today()).select_related("daily")


def daily_on(day: date) -> Deal:
    if day <= calendar.today() and (found := _daily_on(day)):
        return found[0]
    if day == calendar.today():
        queues.request(queues.MINT_DAILIES)
        raise TryAgain(
            "daily_not_ready", _("Today's deal is being prepared. Try again in a moment.")
        )
    raise NotFound(_("There is no daily for {date}.").format(date=day.isoformat()))


@compiled
def _daily_on(day: date) -> QuerySet[Deal]:
    return Deal.objects.filter(daily__date=day).select_related("daily")


def todays_daily() -> Deal:
    return daily_on(calendar.today())


def closed_contests() -> QuerySet[Deal]:
    """The deals that ratings come from, in the order in which they closed."""
    rated = Deal.objects.filter(kind__in=deal_kinds.having(rated=True))
    return rated.filter(public_at__lte=timezone.now()).order_by("public_at", "pk")


def level_deals(level: str) -> QuerySet[Deal]:
    if level not in list(Level):
        # Translators: {levels} lists codes, as in "classic, peek or expert".
        raise NotFound(_("A level is {levels}.").format(levels=level_names()))
    return Deal.objects.of_kind(deal_kinds.LEVEL, level=level)


def room_to_grow(level: str) -> int:
    """How many deals the level may gain now."""
    deals = level_deals(level)
    beyond_full = deals.count() - len(GRADES) * settings.LEVEL_DEALS_AHEAD
    lately = deals.filter(opens_at__gt=timezone.now() - timedelta(hours=1)).count()
    return max(0, MOST_NEW_DEALS_AN_HOUR - min(lately, beyond_full))


def level_deal(level: str, number: int) -> Deal:
    if (
        level in list(Level)
        and number <= MAX_DEAL_NUMBER
        and (found := _level_deal(str(level), number))
    ):
        return found[0]
    count = level_deals(level).count()
    # Translators: {level} is a level's name, and {number} the deal that was asked for.
    message = ngettext(
        "{level} has {count} deal so far, and no deal {number}.",
        "{level} has {count} deals so far, and no deal {number}.",
        count,
    )
    raise NotFound(message.format(level=level_title(level), count=count, number=number))


@compiled
def _level_deal(level: str, number: int) -> QuerySet[Deal]:
    return Deal.objects.of_kind(deal_kinds.LEVEL, level=level, number=number)


def find_deal(kind: str, level: str, number: int) -> Deal:
    deal = None
    if kind in deal_kinds.KINDS and level in list(Level) and number <= MAX_DEAL_NUMBER:
        deal = Deal.objects.filter(kind=kind, level=level, number=number).first()
    if deal is None or not deal.is_open:
        raise NotFound(_("There is no such deal."))
    return deal


def unmet_deal(viewer: Viewer, level: str, grade: int | None = None) -> Deal:
    """The lowest-numbered deal new to the viewer, so that players meet on the same boards."""
    met = Encounter.objects.of(viewer)
    deals = level_deals(level).filter(grade=grade) if grade else level_deals(level)
    # Someone's very first deal is the gentlest there is.
    order = ["number"] if met.exists() else ["grade", "number"]
    running_low = settings.LEVEL_DEALS_AHEAD // 2 + 1
    unmet = list(deals.exclude(pk__in=met.values("deal")).order_by(*order)[: running_low + 1])
    if not unmet:
        raise _pool_empty(deals, level, grade)
    if len(unmet) <= running_low:
        queues.request(queues.MINT_LEVEL_DEALS)
    return unmet[0]


def _pool_empty(deals: QuerySet[Deal], level: str, grade: int | None) -> TryAgain:
    """The viewer has met all of these deals, if there are any."""
    if not room_to_grow(level):
        message = _("You have met every deal of this kind. There will be more within an hour.")
        return TryAgain("pool_empty", message, seconds=600)
    queues.request(queues.MINT_LEVEL_DEALS, str(level), str(grade or ""))
    if deals.exists():
        message = _(
            "You have met every deal of this kind. More are being dealt: try again in a moment."
        )
    elif grade:
        message = _("The first deals of this grade are being dealt: try again in a moment.")
    else:
        # Translators: {level} is a level's name, which cannot agree: "of the level {level}".
        message = _("The first {level} deals are being dealt: try again in a moment.").format(
            level=level_title(level)
        )
    return TryAgain("pool_empty", message)
