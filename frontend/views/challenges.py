"""Setting a player's game against the results that friends sent them."""

from dataclasses import dataclass

from django.http import HttpRequest

from game import attempts
from game.models import Deal, Game
from game.service.viewer import Viewer
from leaderboard.inbox import challenge_answers
from leaderboard.models import Follow
from leaderboard.results import challenges

# On the end screen. The result's own link shows them all.
ANSWERS_SHOWN = 3


@dataclass(frozen=True)
class Verdict:
    own: Game
    rival: Game
    is_followed: bool


def verdicts_on(request: HttpRequest, game: Game) -> list[Verdict]:
    """For the end screen. An answer from someone who is followed is on the friends' board."""
    answers = [each for each in answers_to(game) if not each.is_followed][:ANSWERS_SHOWN]
    verdicts = [*against(game.owner, game.deal, take_up_challenges(request, game)), *answers]
    return list({each.rival: each for each in verdicts}.values())


def against(viewer: Viewer, deal: Deal, sent: list[Game]) -> list[Verdict]:
    """Once the viewer's first attempt has ended. It answers them all, and no retry changes that."""
    first = _first_attempt(viewer, deal) if sent else None
    return _verdicts(first, sent) if first and not first.is_playing else []


def answers_to(game: Game) -> list[Verdict]:
    return _verdicts(game, challenge_answers.ended(game)) if game.rules.challenge else []


def _verdicts(own: Game, rivals: list[Game]) -> list[Verdict]:
    if not rivals:
        return []
    players = [each.player_id for each in rivals]
    follows = Follow.objects.filter(follower=own.player_id or 0, followed__in=players)
    followed = set(follows.values_list("followed", flat=True))
    return [Verdict(own, rival, rival.player_id in followed) for rival in rivals]


def take_up_challenges(request: HttpRequest, game: Game) -> list[Game]:
    """Those on the game's deal. Also at Start, so senders hear of an end that nobody looks at."""
    rivals = challenges.on_deal(request, game.deal) if game.rules.challenge else []
    if rivals and (first := _first_attempt(game.owner, game.deal)):
        for each in rivals:
            challenge_answers.note(each, first)
    return rivals


def _first_attempt(viewer: Viewer, deal: Deal) -> Game | None:
    return attempts.first(Game.objects.of(viewer).filter(deal=deal))
