"""Who has seen which level deal, and what that costs them."""

from django.db import transaction

from ..models import Deal, Encounter, Game
from ..service.viewer import Viewer


def note_stock_shown(viewer: Viewer, deal: Deal) -> None:
    if deal.kind != Deal.Kind.LEVEL or not viewer.known:
        return
    with transaction.atomic():
        Encounter.objects.get_or_create(deal=deal, **viewer.as_owner)
        Game.objects.of(viewer).filter(deal=deal, ranked=True).playing().update(ranked=False)


@transaction.atomic
def adopt_guest(guest: Viewer, account: Viewer) -> None:
    """Hand a guest's games, unranked as they are, and all that the guest saw to an account."""
    encounters = Encounter.objects.of(guest)
    for encounter in encounters.select_related("deal"):
        note_stock_shown(account, encounter.deal)
    encounters.delete()
    Game.objects.of(guest).update(player_id=account.user_id, guest="")
