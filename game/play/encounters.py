"""Who has seen which level deal, and what that costs them."""

from django.db import transaction
from django.db.models import Q

from ..models import Deal, Encounter, Game
from ..service.viewer import Viewer
from ..signals import guest_adopted


def note_stock_shown(viewer: Viewer, deal: Deal, only_watched: str = "") -> None:
    if deal.kind != Deal.Kind.LEVEL or not viewer.known:
        return
    with transaction.atomic():
        seen = {"only_watched": only_watched}
        met, _ = Encounter.objects.get_or_create(seen, deal=deal, **viewer.as_owner)
        if met.only_watched not in ("", only_watched):
            Encounter.objects.filter(pk=met.pk).update(only_watched="")
        attempt = Game.objects.of(viewer).filter(Q(ranked=True) | Q(apart=True), deal=deal)
        attempt.playing().update(ranked=False, apart=False)


@transaction.atomic
def adopt_guest(guest: Viewer, account: Viewer) -> None:
    """Hand a guest's games, unranked as they are, and all that the guest saw to an account."""
    encounters = Encounter.objects.of(guest)
    # Someone who was signed out in mid-game, and reloaded it, has seen nothing new.
    own = Game.objects.of(account).values("pk")
    played = Game.objects.of(guest).values("deal")
    news = encounters.filter(~Q(only_watched__in=own) | Q(deal__in=played))
    for encounter in news.select_related("deal"):
        note_stock_shown(account, encounter.deal)
    encounters.delete()
    Game.objects.of(guest).update(player_id=account.user_id, guest="")
    guest_adopted.send(Game, guest=guest, account=account)
