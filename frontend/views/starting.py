"""The forms that start a game."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from accounts import zones
from accounts.models import Marking
from game import access, modes, play, reveal
from game.api.new_game import NewGame
from game.deals import calendar, catalog
from game.engine import RESIGN, Status
from game.realtime import protocol
from game.realtime.broadcasts import announce
from game.service import limits
from game.service.refusals import Refusal, WouldUnrank
from game.service.viewer import Viewer
from game.study.turning_point import is_locked, turning_point

from . import spoilers
from .challenges import take_up_challenges
from .marking import marking_of
from .parameters import account


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    fields = {name: value for name in NewGame.model_fields if (value := request.POST.get(name))}
    try:
        wanted = NewGame.model_validate(fields)
    except ValidationError as error:
        raise Refusal.of_fields(error.errors()) from error
    if wanted.date and wanted.date != calendar.today() and modes.MODES[wanted.mode].once:
        # The button named a daily, so the one attempt at the next must not begin in its place.
        messages.info(request, _("That daily's day has ended. This is today's."))
        return redirect("daily", "today")
    if request.user.is_authenticated:
        zones.offer(request.user, request.POST.get("zone", ""))
    try:
        limits.NEW_GAMES.count_request(request)
        game = wanted.start(Viewer.remembered(request), unrank=reveal.agrees(request))
        take_up_challenges(request, game)
        return redirect(game)
    except WouldUnrank:
        deal = catalog.level_deal(wanted.level, wanted.number or 0)
        return spoilers.question(request, deal, action=f"{request.path}?unrank=1", fields=fields)
    except Refusal as refusal:
        if not refusal.retry_after:
            raise
        context = {"refusal": refusal, "fields": fields}
        return render(request, "game/try_again.html", context, status=refusal.status)


@require_POST
def go_back(request: HttpRequest, game_id: str) -> HttpResponse:
    """Fork a locked or lost game at its turning point. The game itself ends, with its score."""
    viewer, game = Viewer.of(request), access.find_game(game_id)
    if game.player:
        account(request)
    access.require_way_back(viewer, game)
    limits.NEW_GAMES.count_request(request)
    if game.status == Status.WON or (game.is_playing and not is_locked(game)):
        messages.info(request, _("The piles are not locked."))
        return redirect(game)
    access.admit_to_stock(viewer, game.deal)
    step, found = turning_point(game, marking_of(request) == Marking.CHIPS)
    if game.is_playing:
        ended = play.move(game, game.v, RESIGN).game
        announce(protocol.game_group(game.pk), protocol.state(ended))
    moves, marks = list(step.before.moves), game.marks_by_card(step.number - 1)
    coach = game.rules.coach or (request.POST.get("coach") == "1" and not found.stars_win)
    fork = play.start_fork(viewer, game.deal, moves, marks, coach)
    return redirect(fork.get_absolute_url() + (found.better and f"?try={found.better}"))
