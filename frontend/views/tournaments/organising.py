from contextlib import nullcontext

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.languages import in_english
from game.service import limits
from game.service.refusals import Refusal
from game.service.viewer import Viewer
from leaderboard.leagues import owning
from leaderboard.tournaments import scheduling
from leaderboard.tournaments.boards import TournamentBoard
from leaderboard.tournaments.forms import TournamentForm
from leaderboard.tournaments.models import Tournament

from ..downloads import spreadsheet
from ..parameters import account


def create(request: HttpRequest, league_id: str = "") -> HttpResponse:
    organiser = account(request, request.path)
    form = TournamentForm(request.POST if request.method == "POST" else None)
    with owning.owned(league_id, organiser) if league_id else nullcontext() as league:
        if form.is_valid():
            try:
                limits.TOURNAMENTS.count_request(request)
                return redirect(scheduling.schedule(organiser, league=league, **form.terms()))
            except Refusal as refusal:
                form.add_error(None, refusal.message)
    return render(request, "tournaments/new.html", {"form": form, "league": league})


@require_POST
def cancel(request: HttpRequest, tournament_id: str) -> HttpResponse:
    player = account(request)
    tournament = Tournament.find(tournament_id, Viewer.of(request))
    scheduling.cancel(tournament, player)
    messages.success(request, _("The tournament is cancelled."))
    return redirect(tournament.league or "together")


def download(request: HttpRequest, tournament_id: str) -> HttpResponse:
    player = account(request)
    tournament = Tournament.find(tournament_id, Viewer.of(request))
    scheduling.require_owner(tournament, player)
    with in_english():
        return spreadsheet(tournament.name, TournamentBoard(tournament).rows(Viewer(player.pk)))
