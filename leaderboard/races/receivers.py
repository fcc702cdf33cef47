from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from game.engine import Status
from game.models import Game
from game.play import contests
from game.realtime.broadcasts import announce
from game.signals import game_ended

from .models import ROOM_LIFE, DeletedRacer, Race


@receiver(game_ended)
def end_race_with_its_last_game(game: Game, **kwargs: Any) -> None:
    if game.rules.raced:
        contests.end_if_all_ended(game.deal)


@receiver(pre_delete, sender=User)
def keep_places(instance: User, **kwargs: Any) -> None:
    mine = Race.objects.filter(pk__in=instance.race_seats.values("race"))
    # Older rooms have ended or closed, and their pages catch up with the next heartbeat.
    recent = mine.filter(created_at__gt=timezone.now() - 2 * ROOM_LIFE)
    for race in recent.order_by("pk").select_for_update(no_key=True):
        announce(race.group, {})
    games = Game.objects.filter(player=instance, deal__race__isnull=False).with_rules(raced=True)
    DeletedRacer.objects.bulk_create(
        DeletedRacer(
            race=game.deal.race,
            former_id=instance.pk,
            status=Status.RESIGNED if game.is_playing else game.status,
            v=game.v,
            home=game.home,
            score=game.score,
            # Leaving must not win a tie on time.
            duration=game.deadline - game.started_at if game.is_playing else game.duration,
        )
        for game in games.select_related("deal__race").current()
    )
    for game in games.playing():
        transaction.on_commit(partial(contests.end_if_all_ended, game.deal))
