"""The deals of a newcomer's first games. To everyone else they are ordinary level deals."""

from django.db.models import QuerySet

from ..engine import Level, Status
from ..models import GRADES, Deal, Game
from ..service.viewer import Viewer
from . import catalog
from .forgiving_stocks import STOCKS

LEVEL, GRADE = Level.CLASSIC, GRADES[0]


def deals() -> QuerySet[Deal]:
    return catalog.level_deals(LEVEL).filter(cards__in=STOCKS)


def deal_for(viewer: Viewer, level: Level, grade: int | None) -> Deal | None:
    """The one that they have tried least, unless they have won a game or ask for something else."""
    games = Game.objects.of(viewer)
    if (level, grade or GRADE) != (LEVEL, GRADE) or games.filter(status=Status.WON).exists():
        return None
    # The coach shows the stock, which would unrank an attempt in progress.
    at_stake = games.playing().with_rules(coach=False).values("deal")
    free = deals().exclude(pk__in=at_stake).order_by("number")
    tried = list(games.filter(deal__cards__in=STOCKS).values_list("deal", flat=True))
    return min(free, key=lambda deal: tried.count(deal.pk), default=None)
