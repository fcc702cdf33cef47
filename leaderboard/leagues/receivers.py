from collections.abc import Collection
from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from game.models import Game
from game.realtime.broadcasts import announce
from game.signals import result_changed

from . import live, owning
from .models import League


@receiver(pre_delete, sender=User)
def pass_leagues_on(instance: User, **kwargs: Any) -> None:
    owning.leave_all(instance)


@receiver(post_save, sender=User)
def apply_ban(instance: User, update_fields: Collection[str] | None, **kwargs: Any) -> None:
    if not instance.is_active:
        owning.step_down(instance)
    if not instance.is_active or "is_active" in (update_fields or ()):
        live.announce_to_leagues_of([instance.pk])


@receiver(result_changed)
def redraw_tables(games: list[Game], **kwargs: Any) -> None:
    if players := {game.player_id for game in games if game.rules.summed and game.player_id}:
        live.announce_to_leagues_of(players)


@receiver(pre_delete, sender=League)
def close_tables(instance: League, **kwargs: Any) -> None:
    announce(instance.group, {})
