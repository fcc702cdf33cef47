"""Who has seen which level deal, and what that costs them."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from .. import deal_kinds
from ..models import Deal, Encounter, Game, GameQuerySet
from ..models.games import ENDED_AT
from ..service.refusals import WouldUnrank
from ..service.viewer import Viewer

_PURGE_BATCH = 1000


def games_at_stake(viewer: Viewer) -> GameQuerySet:
    """The viewer's games in progress that would stop counting if their stock were shown."""
    counting = Game.objects.of(viewer).filter(Q(ranked=True) | Q(bot_ranked=True))
    return counting.filter(deal__kind__in=deal_kinds.having(scoutable=True)).playing()


def note_stock_shown(
    viewer: Viewer, deal: Deal, only_watched: str = "", *, unrank: bool = False
) -> bool:
    """True if it unranked a game in progress. Unless told to, it refuses and notes nothing."""
    if not deal.rules.scoutable or not viewer.known:
        return False
    with transaction.atomic():
        seen = {"only_watched": only_watched}
        met, _ = Encounter.objects.get_or_create(seen, deal=deal, **viewer.as_owner)
        if met.only_watched not in ("", only_watched):
            Encounter.objects.filter(pk=met.pk).update(only_watched="")
        if not Game.objects.of(viewer).filter(deal=deal).playing().update(stock_seen=True):
            return False
        attempt = games_at_stake(viewer).filter(deal=deal)
        if unrank:
            return attempt.update(ranked=False, bot_ranked=False) > 0
        if attempt.exists():
            raise WouldUnrank(deal)
        return False


@transaction.atomic
def adopt_guest(guest: Viewer, account: Viewer) -> list[Deal]:
    """Hand a guest's games, unranked as they are, and all that the guest saw to an account.

    Returns the deals on which that has unranked the account's game in progress.
    """
    known = Encounter.objects.of(account).filter(
        deal=OuterRef("deal"), met_at__lt=OuterRef("until")
    )
    Game.objects.of(guest).annotate(until=ENDED_AT).filter(Exists(known)).update(stock_seen=True)
    encounters = Encounter.objects.of(guest)
    # Someone who was signed out in mid-game, and reloaded it, has seen nothing new.
    own = Game.objects.of(account).values("pk")
    played = Game.objects.of(guest).values("deal")
    news = encounters.filter(~Q(only_watched__in=own) | Q(deal__in=played))
    seen = [encounter.deal for encounter in news.select_related("deal")]
    unranked = [deal for deal in seen if note_stock_shown(account, deal, unrank=True)]
    encounters.delete()
    Game.objects.of(guest).update(player_id=account.user_id, guest="")
    return unranked


def purge_guests(before: datetime) -> None:
    """Delete guests' games that ended before this moment, and what guests met before it."""
    games = Game.objects.filter(player=None, ended_at__lt=before)
    # In batches, so that no move waits long behind the deletion.
    while batch := list(games.values_list("pk", flat=True)[:_PURGE_BATCH]):
        games.filter(pk__in=batch).delete()
    still_playing = Game.objects.filter(player=None).values("guest")
    Encounter.objects.filter(player=None, met_at__lt=before).exclude(
        guest__in=still_playing
    ).delete()
