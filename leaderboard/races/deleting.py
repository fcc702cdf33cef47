"""What an account's deletion leaves in its races."""

from django.utils import timezone

from game.engine import Status
from game.models import Game
from game.realtime.switchboard import announce

from .models import ROOM_LIFE, DeletedRacer, Race, Seat


def keep_places(player_id: int) -> None:
    """Call it in the transaction that deletes the account, while its games are still there."""
    mine = Race.objects.filter(pk__in=Seat.objects.filter(player=player_id).values("race"))
    # Older rooms have ended or closed, and their pages catch up with the next heartbeat.
    recent = mine.filter(created_at__gt=timezone.now() - 2 * ROOM_LIFE)
    for race in recent.order_by("pk").select_for_update(no_key=True):
        announce(race.group, {})
    games = Game.objects.filter(player=player_id, deal__race__isnull=False).with_rules(raced=True)
    DeletedRacer.objects.bulk_create(
        DeletedRacer(
            race=game.deal.race,
            former_id=player_id,
            status=Status.RESIGNED if game.is_playing else game.status,
            v=game.v,
            home=game.home,
            score=game.score,
            # Leaving must not win a tie on time.
            duration=game.deadline - game.started_at if game.is_playing else game.duration,
        )
        for game in games.select_related("deal__race").current()
    )
