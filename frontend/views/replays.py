from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from game import access, play
from game.models import Game
from game.service import limits
from game.service.refusals import NotFound
from game.service.viewer import Viewer
from game.study import replays, reviews
from game.study.records import write_record

from .parameters import number_up_to
from .spoilers import enter_games


def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.find_game(game_id)
    if question := enter_games(request, game):
        return question
    context = {
        "game": game,
        "deal": game.deal,
        "mine": access.owns(Viewer.of(request), game),
        "replay": replays.replay(game),
        "move": number_up_to(len(game.moves), request.GET, "move", default=0),
        "has_review": reviews.was_asked_for(game),
    }
    return render(request, "replays/replay.html", context)


def record(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.find_game(game_id)
    if question := enter_games(request, game):
        return question
    name = f"calculation-{slugify(str(game.deal))}-{game.pk}.txt"
    return HttpResponse(
        write_record(game),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@require_POST
def fork(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.find_game(game_id)
    viewer = Viewer.remembered(request)
    if access.attempt_at_stake(viewer, game.deal):
        # The replay asks before it costs that game its rank.
        return redirect("replay", game.pk)
    access.admit_to_replay(viewer, game)
    moves = _line(game, request.POST.get("line", ""))
    made = number_up_to(len(moves), request.POST, "move")
    limits.NEW_GAMES.count_request(request)
    return redirect(play.start_fork(viewer, game.deal, moves[:made], game.marks_by_card(made)))


def _line(game: Game, name: str) -> list[str]:
    if not name:
        return game.moves
    if name == "rescue" and (moves := reviews.rescue_line(game)):
        return moves
    raise NotFound("This game has no such line.")
