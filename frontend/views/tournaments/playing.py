from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from game.models import Game
from game.service import limits
from game.service.viewer import Viewer
from leaderboard.contests import roster
from leaderboard.tournaments import queries, rounds
from leaderboard.tournaments.boards import TournamentBoard
from leaderboard.tournaments.models import Tournament
from leaderboard.tournaments.scorecards import Scorecard

from ..contests import act


def scorecard_of(request: HttpRequest, game: Game) -> Scorecard | None:
    """For a game's table and end screen, unless the viewer cannot reach its tournament."""
    if not game.rules.totalled:
        return None
    reachable = queries.reachable_from(game.deal, Viewer.of(request))
    tournament = reachable.filter(rounds__deal=game.deal_id).first()
    return Scorecard(TournamentBoard(tournament), game.owner) if tournament else None


@require_POST
def join(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return act(request, Tournament, tournament_id, roster.join)


@require_POST
def leave(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return act(request, Tournament, tournament_id, roster.leave)


@require_POST
def start(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    def begin(tournament: Tournament, player_id: int) -> Game:
        limits.NEW_GAMES.count_request(request)
        return rounds.start(tournament, number, player_id)

    return act(request, Tournament, tournament_id, begin)
