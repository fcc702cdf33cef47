from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from game.models import Game
from game.service import limits
from game.service.refusals import Refusal
from game.service.viewer import Viewer
from leaderboard.tournaments import entering, finding
from leaderboard.tournaments.models import Tournament
from leaderboard.tournaments.scorecards import Scorecard
from leaderboard.tournaments.standings import Standings

from ..parameters import account


def scorecard_of(request: HttpRequest, game: Game) -> Scorecard | None:
    """For a game's table and end screen, unless the viewer cannot reach its tournament."""
    if not game.rules.totalled:
        return None
    reachable = finding.reachable_from(game.deal, Viewer.of(request))
    tournament = reachable.filter(rounds__deal=game.deal_id).first()
    return Scorecard(Standings(tournament), game.owner) if tournament else None


@require_POST
def join(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _act(request, tournament_id, entering.join)


@require_POST
def leave(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _act(request, tournament_id, entering.leave)


@require_POST
def start(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    def begin(tournament: Tournament, player_id: int) -> Game:
        limits.NEW_GAMES.count_request(request)
        return entering.start(tournament, number, player_id)

    return _act(request, tournament_id, begin)


def _act(
    request: HttpRequest, tournament_id: str, action: Callable[[Tournament, int], Game | None]
) -> HttpResponse:
    """Go on to the game that the action gives, or back with the reason why not."""
    player = account(request, reverse("tournament", args=[tournament_id]))
    tournament = finding.find(tournament_id, Viewer.of(request))
    try:
        return redirect(action(tournament, player.pk) or tournament)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(tournament)
