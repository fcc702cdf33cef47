"""The table on which a game is played."""

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.models import Marking
from game import access, play, reveal
from game.learn.course import Course
from game.models import Game
from game.realtime import protocol
from game.service.refusals import NotFound
from game.service.viewer import Viewer
from leaderboard.races import protocol as race_protocol
from leaderboard.results import challenges

from .marking import marking_of
from .races import room_of
from .spoilers import ask_before_unranking
from .tournaments.playing import scorecard_of


def table(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.find_game(game_id)
    viewer = Viewer.of(request)
    mine = access.owns(viewer, game)
    if not mine and not game.is_playing:
        return redirect("replay", game.pk)
    access.require_watchable(viewer, game)
    if not mine and (question := ask_before_unranking(request, game.deal)):
        return question
    reveal.table(request, game)
    context = {"game": game, "deal": game.deal, "mine": mine, "state": protocol.state(game)}
    if room := room_of(request, game):
        context |= {"room": room, "room_message": race_protocol.room(room)}
    context["scorecard"] = scorecard_of(request, game)
    if mine:
        context |= _for_its_player(request, game)
    return render(request, [f"modes/{game.mode}/table.html", "game/table.html"], context)


def _for_its_player(request: HttpRequest, game: Game) -> dict[str, object]:
    rivals = challenges.on_deal(request, game.deal) if game.rules.from_start else []
    return {
        "marking": marking_of(request),
        "markings": Marking.choices,
        "hinted": play.kept_advice(game) is not None,
        "to_beat": rivals and rivals[0],
        # A friend's link or league may lead past the coach.
        "teaching": (game.rules.coach or game.rules.summed or rivals)
        and not Course(game.owner).won,
    }


@never_cache
def why_refused(request: HttpRequest, game_id: str) -> HttpResponse:
    """What an open table says once the server no longer takes its moves, as a fragment.

    It shows nothing of the game, so a private site can leave it open.
    """
    cause = _cause(request, game_id)
    table = "" if cause == "deleted" else reverse("game", args=[game_id])
    context = {"cause": cause, "table": table, "was_guest": "guest" in request.GET}
    return render(request, "game/refused.html", context)


def _cause(request: HttpRequest, game_id: str) -> str:
    try:
        game = access.find_game(game_id)
    except NotFound:
        return "deleted"
    if access.owns(Viewer.of(request), game):
        return "outdated"
    if game.player is None:
        return "guest forgotten"
    # A ban leaves the account's id in its sessions, so nobody else learns of it here.
    if not game.player.is_active and request.session.get(SESSION_KEY) == str(game.player_id):
        return "banned"
    return "other account" if request.user.is_authenticated else "signed out"
