from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from game import access
from game.api.new_game import NewGame
from game.realtime import protocol
from game.service import limits
from game.service.refusals import Refusal
from game.service.viewer import Viewer
from leaderboard.races import protocol as race_protocol

from .races import room_of
from .spoilers import ask_before_unranking


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    fields = {name: value for name, value in request.POST.items() if value}
    try:
        wanted = NewGame.model_validate(fields)
    except ValidationError as error:
        raise Refusal.of_fields(error.errors()) from error
    try:
        limits.NEW_GAMES.count_request(request)
        return redirect(wanted.start(Viewer.remembered(request)))
    except Refusal as refusal:
        if not refusal.retry_after:
            raise
        context = {"refusal": refusal, "fields": fields}
        return render(request, "game/try_again.html", context, status=refusal.status)


def table(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.find_game(game_id)
    viewer = Viewer.remembered(request)
    mine = access.owns(viewer, game)
    if not mine and not game.is_playing:
        return redirect("replay", game.pk)
    access.require_watchable(viewer, game)
    if not mine and (question := ask_before_unranking(request, game.deal)):
        return question
    access.admit_to_table(viewer, game)
    context = {"game": game, "deal": game.deal, "mine": mine, "state": protocol.state(game)}
    if room := room_of(request, game):
        context |= {"room": room, "room_message": race_protocol.room(room)}
    return render(request, [f"modes/{game.mode}/table.html", "game/table.html"], context)
