from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from .. import access, replays
from ..viewer import Viewer
from .spoilers import ask_before_unranking


def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.find_game(game_id)
    if not game.is_playing and (question := ask_before_unranking(request, game.deal)):
        return question
    access.admit_to_replay(Viewer.remembered(request), game)
    context = {"game": game, "deal": game.deal, "replay": replays.replay(game)}
    return render(request, "game/replay.html", context)
