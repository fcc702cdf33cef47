from datetime import datetime

from ..models import Encounter, Game

BATCH = 1000


def purge_guests(before: datetime) -> None:
    """Delete guests' games that ended before this moment, and what guests met before it."""
    games = Game.objects.filter(player=None, ended_at__lt=before)
    # In batches, so that no move waits long behind the deletion.
    while batch := list(games.values_list("pk", flat=True)[:BATCH]):
        games.filter(pk__in=batch).delete()
    still_playing = Game.objects.filter(player=None).values("guest")
    Encounter.objects.filter(player=None, met_at__lt=before).exclude(
        guest__in=still_playing
    ).delete()
