from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from . import access, protocol, replays
from .models import Deal
from .new_game import NewGame
from .refusals import Refusal
from .viewer import Viewer


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    fields = {name: value for name, value in request.POST.items() if value}
    try:
        wanted = NewGame.model_validate(fields)
    except ValidationError as error:
        raise Refusal.of_fields(error.errors()) from error
    try:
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
    if not mine and (question := ask_before_unranking(request, game.deal)):
        return question
    access.admit_to_table(viewer, game)
    context = {"game": game, "deal": game.deal, "mine": mine, "state": protocol.state(game)}
    return render(request, "game/table.html", context)


def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.find_game(game_id)
    if not game.is_playing and (question := ask_before_unranking(request, game.deal)):
        return question
    access.admit_to_replay(Viewer.remembered(request), game)
    context = {"game": game, "deal": game.deal, "replay": replays.replay(game)}
    return render(request, "game/replay.html", context)


def ask_before_unranking(request: HttpRequest, deal: Deal) -> HttpResponse | None:
    """The response to give first if showing this stock would unrank a game in progress."""
    viewer = Viewer.of(request)
    attempt = access.attempt_at_stake(viewer, deal)
    if attempt is None:
        return None
    if request.method == "POST":
        access.admit_to_stock(viewer, deal)
        return redirect(request.get_full_path())
    return render(request, "game/spoiler.html", {"attempt": attempt, "deal": deal})
