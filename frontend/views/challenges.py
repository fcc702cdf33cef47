"""Setting a player's game against the results that friends sent them."""

from dataclasses import dataclass

from django.http import HttpRequest

from game import attempts
from game.models import Deal, Game
from game.service.viewer import Viewer
from leaderboard.inbox import challenge_answers
from leaderboard.models import Follow
from leaderboard.results import challenges


@dataclass(frozen=True)
class Verdict:
    # The viewer's first attempt. It answers every challenge on its deal, and no retry changes that.
    answer: Game
    rivals: list[Game]
    followed: set[int]


def verdict_on(viewer: Viewer, deal: Deal, rivals: list[Game]) -> Verdict | None:
    """None until the viewer's first attempt has ended."""
    if not rivals or not (first := _first_attempt(viewer, deal)) or first.is_playing:
        return None
    senders = [each.player_id for each in rivals]
    follows = Follow.objects.filter(follower=viewer.user_id or 0, followed__in=senders)
    return Verdict(first, rivals, set(follows.values_list("followed", flat=True)))


def take_up_challenges(request: HttpRequest, game: Game) -> list[Game]:
    """Those on the game's deal. Also at Start, so senders hear of an end that nobody looks at."""
    rivals = challenges.on_deal(request, game.deal) if game.rules.challenge else []
    if rivals and (first := _first_attempt(game.owner, game.deal)):
        for each in rivals:
            challenge_answers.note(each, first)
    return rivals


def _first_attempt(viewer: Viewer, deal: Deal) -> Game | None:
    return attempts.first(Game.objects.of(viewer).filter(deal=deal))
