from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game import access
from game.deals import calendar
from game.models import Deal
from game.service.refusals import Refusal
from game.service.viewer import Viewer
from leaderboard import summary
from leaderboard.boards.reading import DealBoard
from leaderboard.profiles.streaks import streaks_of


def result(request: HttpRequest, game_id: str) -> HttpResponse:
    """The end screen, as a fragment for the table to show."""
    game = access.find_game(game_id)
    access.require_owner(Viewer.of(request), game)
    if game.is_playing:
        raise Refusal("game_in_progress", "This game has not ended.")
    board = DealBoard(game.deal)
    # A race's page is for its racers only.
    address = "/" if game.deal.kind == Deal.Kind.RACE else game.deal.get_absolute_url()
    link = request.build_absolute_uri(address)
    context = {
        "game": game,
        "deal": game.deal,
        "above_par": game.score - game.deal.par,
        "score_lines": summary.score_lines(game),
        "players": board.players,
        "rank": board.rank_of(game.score),
        "percentile": summary.percentile(board, game),
        "bands": summary.distribution(board, game),
        "house": board.house(),
        "streaks": game.mode == "daily" and game.player_id and streaks_of(game.player_id),
        "share_text": summary.share_text(game, link),
        "next_daily_at": calendar.next_daily_at(),
        "newer_daily_is_out": game.mode == "daily" and game.deal.daily.date < calendar.today(),
    }
    return render(request, "leaderboard/result.html", context)
