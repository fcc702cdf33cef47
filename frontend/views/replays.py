from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.languages import in_english
from game import access, play, reveal
from game.engine import STOCK_SIZE, IllegalMove, MalformedMove, Mark
from game.models import Deal, Game
from game.service import limits
from game.service.refusals import NotFound, Refusal
from game.service.viewer import Viewer
from game.study import comparisons, replays, reviews
from game.study.records import write_record
from game.themes import Theme
from game.wording import say

from .downloads import attachment
from .parameters import number_up_to
from .spoilers import enter_games, must_ask

MOST_MOVES = 2 * STOCK_SIZE


def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.find_game(game_id)
    if question := enter_games(request, game):
        return question
    viewer, line = Viewer.of(request), request.GET.get("line", "")
    mine = access.owns(viewer, game)
    own = None if mine else comparisons.own_result(viewer, game.deal)
    parting = comparisons.parting_told(viewer, game, own) if own else None
    opening = parting["move"] if parting and not line and "review" not in request.GET else 0
    context = {
        "game": game,
        "deal": game.deal,
        "mine": mine,
        "own": own,
        "parting": parting,
        "replay": replays.replay(game),
        "move": number_up_to(len(_line(game, line)), request.GET, "move", default=opening),
        "rescue": line and reviews.no_return(game),
        "themes": list(Theme),
        # Someone who came to see a friend's game gets its review only by asking.
        "has_review": not own and reviews.was_asked_for(game),
    }
    return render(request, "replays/replay.html", context)


def record(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.find_game(game_id)
    if question := enter_games(request, game):
        return question
    with in_english():
        name = f"calculation-{slugify(str(game.deal))}-{game.pk}.txt"
    return attachment(name, "text/plain", write_record(game))


@require_POST
def fork(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.find_game(game_id)
    viewer = Viewer.remembered(request)
    if must_ask(request, game.deal):
        # The replay asks before it costs that game its rank.
        return redirect("replay", game.pk)
    reveal.replay(request, game)
    opening, marks = _opening(game, request.POST)
    return to_fork(request, viewer, game.deal, opening, marks)


def to_fork(
    request: HttpRequest, viewer: Viewer, deal: Deal, opening: list[str], marks: dict[int, Mark]
) -> HttpResponse:
    limits.NEW_GAMES.count_request(request)
    # The form has a second button, for the coach.
    return redirect(play.start_fork(viewer, deal, opening, marks, request.POST.get("coach") == "1"))


def _opening(game: Game, fields: QueryDict) -> tuple[list[str], dict[int, Mark]]:
    """The moves that a fork inherits, and their marks."""
    # A page spells out a winning line's moves, since a renewed review may have another.
    if spelled := fields.get("moves", "").split():
        if len(spelled) > MOST_MOVES:
            # Translators: a move stands if it was not undone.
            message = ngettext(
                "A game has at most {count} move that stands.",
                "A game has at most {count} moves that stand.",
                MOST_MOVES,
            )
            raise Refusal("bad_request", message.format(count=MOST_MOVES))
        try:
            opening = list(game.deal.first_position().play_all(spelled).moves)
        except (IllegalMove, MalformedMove) as error:
            raise Refusal("bad_request", say(*error.args)) from error
        return opening, replays.marks_along(game, opening)
    moves = _line(game, fields.get("line", ""))
    made = number_up_to(len(moves), fields, "move")
    if (opening := moves[:made]) == game.moves[:made]:
        return opening, game.marks_by_card(made)
    return opening, replays.marks_along(game, opening)


def _line(game: Game, name: str) -> list[str]:
    if not name:
        return game.moves
    if name == "rescue" and (moves := reviews.rescue_line(game)):
        return moves
    # Translators: a line is a series of moves.
    raise NotFound(_("This game has no such line."))
