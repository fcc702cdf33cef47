"""Which tournaments a viewer can reach."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.deals.weeks import Week
from game.models import Deal
from game.service import queues
from game.service.refusals import Forbidden
from game.service.viewer import Viewer

from ..leagues.models import Membership
from .models import Entrant, Round, Tournament

UNFINISHED_LISTED = 20
FINISHED_LISTED = 5


def reachable_from(deal: Deal, viewer: Viewer) -> QuerySet[Tournament]:
    """A deal's number or a game's link must not hand a stranger a private tournament's link."""
    return Tournament.objects.all() if deal.rules.public_page else of_player(viewer)


def round_on(deal: Deal, viewer: Viewer) -> Round:
    rounds = Round.objects.filter(deal=deal, tournament__in=reachable_from(deal, viewer))
    if found := rounds.first():
        return found
    message = _("This tournament is private. Ask one of its players for its link.")
    raise Forbidden("private_tournament", message)


def of_player(viewer: Viewer) -> QuerySet[Tournament]:
    """Those of the viewer's leagues, and any other that they joined or scheduled."""
    me = viewer.user_id or 0
    leagues = Membership.objects.filter(player=me, left_at=None).values("league")
    joined = Entrant.objects.filter(player=me).values("tournament")
    own = Q(league=None) & (Q(pk__in=joined) | Q(organiser=me))
    return Tournament.objects.filter(Q(league__in=leagues) | own)


def this_weeks() -> Tournament | None:
    if (weekly := Tournament.objects.filter(week=Week.current().monday).first()) is None:
        queues.request_throttled(queues.MINT_WEEKLY_DEALS)
    return weekly


def listed(tournaments: QuerySet[Tournament], finished: int = FINISHED_LISTED) -> list[Tournament]:
    """Those to come or under way, the soonest first, and then the latest to have ended."""
    now, tournaments = timezone.now(), tournaments.select_related("league")
    return [
        *tournaments.filter(ends_at__gt=now).order_by("starts_at")[:UNFINISHED_LISTED],
        *tournaments.filter(ends_at__lte=now).order_by("-ends_at")[:finished],
    ]
