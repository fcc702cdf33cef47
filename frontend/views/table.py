"""A game as it is played: its table and its end screen."""

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.models import Marking
from game import access, modes, play, reveal
from game.deals import calendar
from game.engine import Status
from game.learn.course import Course
from game.models import Game
from game.realtime import protocol
from game.service.refusals import NotFound, Refusal, TryAgain
from game.service.viewer import Viewer
from game.study.locked_games import first_lock
from leaderboard.profiles.streaks import streaks_of
from leaderboard.races import protocol as race_protocol
from leaderboard.results import summary
from leaderboard.tournaments.boards import board_of

from .challenges import challenge_on
from .marking import marking_of
from .races import room_of
from .shared_result import link_to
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
        context |= {"marking": marking_of(request), "markings": Marking.choices}
    context["teaching"] = mine and game.rules.coach and not Course(viewer).won
    context["hinted"] = mine and play.kept_advice(game) is not None
    return render(request, [f"modes/{game.mode}/table.html", "game/table.html"], context)


def result(request: HttpRequest, game_id: str) -> HttpResponse:
    """The end screen, as a fragment for the table to show."""
    game = access.find_game(game_id)
    access.require_owner(Viewer.of(request), game)
    if game.is_playing:
        raise Refusal("game_in_progress", "This game has not ended.")
    board, rules = board_of(game), game.rules
    board.count_in(game)
    streaks = streaks_of(game.player_id) if rules.summed and game.player_id else None
    streak = streaks.played.current if streaks else 0
    try:
        locking = first_lock(game)
    except TryAgain:
        # The score should not wait for a busy advisor. The review tells of the lock too.
        locking = None
    context = {
        "game": game,
        "deal": game.deal,
        "locking": locking,
        "next_step": _next_step(game, is_locked=locking is not None),
        "above_par": game.score - game.deal.par,
        "score_lines": summary.score_lines(game),
        "players": board.players,
        "rank": board.rank_of(game.score),
        "percentile": summary.percentile(board, game),
        "bands": summary.distribution(board, game),
        "house": board.house(),
        "streaks": streaks,
        "share_text": summary.share_text(game, link_to(request, game), streak),
        "next_daily_at": calendar.next_daily_at(),
        "newer_daily_is_out": rules.summed and game.deal.daily.date < calendar.today(),
        "room": room_of(request, game),
        "scorecard": scorecard_of(request, game),
        "challenge": rules.challenge and challenge_on(request, game.deal),
        "retry": rules.retry in modes.having(deal=game.deal.rules),
    }
    return render(request, [f"modes/{game.mode}/result.html", "game/result.html"], context)


def _next_step(game: Game, is_locked: bool) -> str:
    if is_locked and access.may_go_back(game):
        return "go back"
    if game.deal.rules.scoutable:
        return "new game"
    return "board" if game.status == Status.WON else "review"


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
