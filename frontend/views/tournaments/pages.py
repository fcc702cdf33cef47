from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from game import access, visibility
from game.contest_kinds import Phase
from game.deals import catalog
from game.engine import Level
from game.service.refusals import NotFound, TryAgain
from game.service.viewer import Viewer
from leaderboard.boards.options import Options
from leaderboard.boards.reading import DealBoard
from leaderboard.reminders import calendar_entries
from leaderboard.tournaments import live, queries, rounds
from leaderboard.tournaments.boards import TournamentBoard
from leaderboard.tournaments.models import Tournament
from leaderboard.tournaments.scorecards import Scorecard

from ... import links
from .. import boards, downloads
from ..freshness import hold_until, kept_fresh
from ..parameters import account

LINES_A_PAGE = 20
FINISHED_IN_FULL_LIST = 50


def tournament_choices(request: HttpRequest, finished: int = 3) -> dict[str, Any]:
    mine = queries.of_player(Viewer.of(request)).filter(week=None)
    return {"weekly": queries.this_weeks(), "tournaments": queries.listed(mine, finished)}


@kept_fresh
def tournaments(request: HttpRequest) -> HttpResponse:
    past = Tournament.objects.filter(week__isnull=False, ends_at__lte=timezone.now())
    context = tournament_choices(request, FINISHED_IN_FULL_LIST)
    context["past_weeklies"] = past.order_by("-week")[:FINISHED_IN_FULL_LIST]
    return render(request, "tournaments/tournaments.html", context)


@kept_fresh
def weekly(request: HttpRequest) -> HttpResponse:
    if this_weeks := queries.this_weeks():
        return redirect(this_weeks)
    raise TryAgain("weekly_not_ready", _("This week's deals are being prepared. Look again soon."))


@kept_fresh
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    viewer, found = Viewer.of(request), _find(request, tournament_id)
    board = TournamentBoard(found)
    options = Options.read({"size": LINES_A_PAGE, **request.GET.dict()})
    facts = live.facts(board)
    _hold_for(request, found, facts["phase"])
    context = facts | {
        "tournament": found,
        "is_advanced": Level(found.level).rules.advanced,
        "standings": board,
        "scorecard": Scorecard(board, viewer),
        "joined": found.entrants.filter(player=viewer.user_id or 0).exists(),
        "is_full": found.capacity and facts["entrants"] >= found.capacity,
        "is_owner": viewer.signed_in and found.owner_id == viewer.user_id,
        "link": links.to_pass_on(request, request.path),
        "podium": board.podium(viewer),
        "names": visibility.all_as_seen(viewer, live.latest_to_join(board)),
        "names_organiser": found.organiser and visibility.shown(viewer, [found.organiser]),
        "options": options,
        "page": board.page(viewer, options),
        "house": board.house(),
        "may_replay": found.is_over,
        "board_address": request.path,
        "socket": board.phase is not Phase.FINISHED and _socket(request, options),
    }
    return render(request, "tournaments/tournament.html", context)


@kept_fresh
def deal_board(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    viewer, found = Viewer.of(request), _find(request, tournament_id)
    deal, options = rounds.find_opened(found, number).deal, Options.read(request.GET)
    scorecard = Scorecard(TournamentBoard(found), viewer)
    board, phase = DealBoard(deal, scorecard.board.among), scorecard.board.phase
    _hold_for(request, found, phase)
    context = boards.board_context(viewer, deal, options, board) | {
        "tournament": found,
        "scorecard": scorecard,
        "line": scorecard.line_on(deal.pk),
        "board_address": request.path,
        "socket": phase is not Phase.FINISHED and _socket(request, options),
    }
    return render(request, "tournaments/deal.html", context)


def player(request: HttpRequest, tournament_id: str, player_id: int) -> HttpResponse:
    """One player's games, each with its replay and a comparison with the viewer's."""
    viewer, board = Viewer.of(request), TournamentBoard(_find(request, tournament_id))
    # Not by `people`: outside a league, a banned player's results stay until they are taken off.
    found = User.objects.filter(pk=player_id).first() if board.counts(player_id) else None
    visibility.require_shown(viewer, found)
    if not (found and (scorecard := Scorecard(board, Viewer(found.pk))).is_begun):
        raise NotFound(_("That player has not played in this tournament."))
    shown = access.with_stock_open_to(viewer, [each.deal for each in board.rounds])
    context = {
        "tournament": board.tournament,
        "player": found,
        "scorecard": scorecard,
        "rows": [
            (line, own, line.has_ended and line.round.deal in shown)
            for line, own in zip(scorecard.lines, Scorecard(board, viewer).lines, strict=True)
        ],
    }
    return render(request, "tournaments/player.html", context)


def calendar_entry(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = _find(request, tournament_id)
    link = links.to_pass_on(request, found.get_absolute_url())
    return downloads.calendar_entry(found.name, calendar_entries.for_tournament(found, link))


def sync(request: HttpRequest, **route: Any) -> HttpResponse:
    return boards.sync(request, live.find_source, **route)


def round_of_deal(request: HttpRequest, kind: str, level: str, number: int) -> HttpResponse:
    return redirect(queries.round_on(catalog.find_deal(kind, level, number), Viewer.of(request)))


def _find(request: HttpRequest, tournament_id: str) -> Tournament:
    try:
        return Tournament.find(tournament_id, Viewer.of(request))
    except NotFound:
        # A member may only be signed out. Asking for every unknown id gives no league away.
        account(request)
        raise


def _hold_for(request: HttpRequest, found: Tournament, phase: Phase) -> None:
    """While the last games are counted its end has come, so the page keeps asking."""
    if phase is not Phase.FINISHED:
        hold_until(request, found.starts_at if phase is Phase.WAITING else found.ends_at)


def _socket(request: HttpRequest, options: Options) -> str:
    return f"/ws/boards{request.path}{options.query}"
