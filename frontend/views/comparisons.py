from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game import access
from game.service.refusals import Refusal
from game.service.viewer import Viewer
from game.study import comparisons
from leaderboard.tournaments.boards import rivals_shown

from .parameters import number_up_to
from .spoilers import enter_games


def compare(request: HttpRequest, game_id: str, other_id: str) -> HttpResponse:
    game, other = access.find_game(game_id), access.find_game(other_id)
    if game.deal != other.deal:
        raise Refusal("different_deals", _("Only two games of the same deal can be compared."))
    if question := enter_games(request, game, other):
        return question
    comparison = comparisons.comparison(Viewer.of(request), game, other)
    last, parted_at = len(comparison["steps"]) - 1, comparison["parting"]["card"]
    context = {
        "deal": game.deal,
        "games": [game, other],
        "comparison": comparison,
        "card": number_up_to(last, request.GET, "card", default=parted_at),
    }
    return render(request, "replays/compare.html", context)


def choose(request: HttpRequest, game_id: str) -> HttpResponse:
    """`?mine` and `?player=NAME` go straight to the comparison if there is such a game."""
    game = access.find_game(game_id)
    if question := enter_games(request, game):
        return question
    viewer = Viewer.of(request)
    own, among = comparisons.own_games(viewer, game), rivals_shown(game.deal, viewer)
    if "mine" in request.GET and own:
        return redirect("compare", game.pk, own[0].pk)
    name = request.GET.get("player", "").strip()
    if name and (named := comparisons.game_by(viewer, name, game, among)):
        return redirect("compare", game.pk, named.pk)
    context = {
        "game": game,
        "deal": game.deal,
        "mine": access.owns(viewer, game),
        "own": own,
        "best": comparisons.best_games(viewer, game, among),
        "house": comparisons.house_games(game),
        "unknown_name": name,
    }
    return render(request, "replays/choose.html", context)
