from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from game import access, attempts
from game.models import Deal, Game
from game.service.viewer import Viewer
from leaderboard.inbox import challenge_answers
from leaderboard.results import challenges


@dataclass(frozen=True)
class Challenge:
    game: Game
    is_mine: bool
    invitation: str
    # Everyone else's that the viewer has opened on the deal. One attempt answers them all.
    rivals: list[Game]
    # The viewer's first attempt, once it has ended. No retry changes the verdict.
    answer: Game | None


def challenge_on(request: HttpRequest, deal: Deal) -> Challenge | None:
    if not (games := challenges.on_deal(request, deal)):
        return None
    viewer, game = Viewer.of(request), games[0]
    link = request.build_absolute_uri(reverse("challenge", args=[game.pk]))
    invitation = f"I scored {game.score} on Calculation {deal}. Can you beat it?\n{link}"
    rivals = [each for each in games if not access.owns(viewer, each)]
    first = _note_answer(viewer, deal, rivals)
    answer = first if first and not first.is_playing else None
    return Challenge(game, access.owns(viewer, game), invitation, rivals, answer)


def take_up_challenge(request: HttpRequest, begun: Game) -> None:
    """At Start, so that challengers hear even of a game whose end screen is never seen."""
    if begun.rules.challenge and (games := challenges.on_deal(request, begun.deal)):
        _note_answer(begun.owner, begun.deal, games)


def _note_answer(viewer: Viewer, deal: Deal, opened: list[Game]) -> Game | None:
    if first := attempts.first(Game.objects.of(viewer).filter(deal=deal)):
        for each in opened:
            challenge_answers.note(each, first)
    return first


def challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    game = challenges.find(game_id)
    challenges.remember(request, game)
    return redirect(f"{game.deal.get_absolute_url()}?challenge={game.pk}")
