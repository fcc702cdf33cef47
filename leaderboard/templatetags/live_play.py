from dataclasses import dataclass

from django import template
from django.http import HttpRequest
from django.urls import reverse

from game import access
from game.models import Deal, Game
from game.service.viewer import Viewer

from ..live_play import challenges, spectating

register = template.Library()
register.simple_tag(spectating.playing_now)
register.filter(challenges.can_be_challenge)


@dataclass(frozen=True)
class Challenge:
    game: Game
    is_mine: bool
    invitation: str


@register.simple_tag
def challenge_on(request: HttpRequest, deal: Deal) -> Challenge | None:
    if not (game := challenges.on_deal(request, deal)):
        return None
    link = request.build_absolute_uri(reverse("challenge", args=[game.pk]))
    invitation = f"I scored {game.score} on Calculation {deal}. Can you beat it?\n{link}"
    return Challenge(game, access.owns(Viewer.of(request), game), invitation)
