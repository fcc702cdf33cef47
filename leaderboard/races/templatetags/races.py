from typing import Any

from django import template
from django.http import HttpRequest

from game.models import Game
from game.service.viewer import Viewer

from .. import protocol
from ..models import TIME_LIMITS, Phase, Race
from ..standing import Room

RECENT_RACES = 5

register = template.Library()
register.filter("as_message", protocol.room)


@register.simple_tag
def room_of(request: HttpRequest, game: Game) -> Room | None:
    race = Race.objects.select_related("deal", "rematch").filter(deal=game.deal_id).first()
    return Room(race, Viewer.of(request)) if race else None


@register.simple_tag
def race_choices(request: HttpRequest) -> dict[str, Any]:
    recent: list[Race] = []
    if player_id := Viewer.of(request).user_id:
        mine = Race.objects.filter(seats__player=player_id).select_related("deal")
        recent = list(mine.order_by("-created_at")[:RECENT_RACES])
    return {"limits": TIME_LIMITS, "recent": [r for r in recent if r.phase is not Phase.CLOSED]}
