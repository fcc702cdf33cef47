from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from accounts.languages import in_english
from game import access, attempts, visibility
from game.deals import calendar
from game.learn.course import Course
from game.models import Game
from game.service.viewer import Viewer
from leaderboard.boards.options import Options
from leaderboard.boards.periods import Period, Span
from leaderboard.boards.reading import DealBoard
from leaderboard.leagues import membership, owning
from leaderboard.leagues.live import find_source
from leaderboard.leagues.tables import Tables
from leaderboard.profiles.attendance import absent_from
from leaderboard.tournaments import queries

from .. import boards
from ..downloads import spreadsheet
from ..freshness import hold_until, kept_fresh
from ..parameters import account
from .invitations import invitation_link


@kept_fresh
def table(
    request: HttpRequest, league_id: str, span: Span = Span.DAY, day: str = "today"
) -> HttpResponse:
    viewer, league = Viewer.of(request), membership.find_league(league_id, account(request).pk)
    options, tables = Options.read(request.GET), Tables(league)
    period = Period.find(day, span, league.first_day)
    board, winners = tables.board(period), tables.winners(viewer, period)
    if period.is_current and not board:  # today's daily is still being minted
        hold_until(request, timezone.now())
    members = visibility.all_as_seen(viewer, membership.members_of(league))
    todays_games = Game.objects.of(viewer).filter(deal__daily__date=calendar.today())
    address = reverse(f"league_{span}", args=[league.pk, period.first])
    is_open = calendar.closing_of(period.last) > timezone.now()
    context = boards.period_context(period, league.first_day) | {
        "board_address": address,
        "socket": is_open and f"/ws/boards{address}{options.query}",
        "tournaments": queries.listed(league.tournaments.all()),
        "league": league,
        "route": f"league_{span}",
        "options": options,
        "page": board and board.page(viewer, options),
        "winners": winners,
        "before_winners": winners and winners[-1].period.earlier(league.first_day),
        "size": len(members),
        "owner": next((each for each in members if each.pk == league.owner_id), None),
        "attempt": attempts.that_stands(todays_games),
        "course": Course(viewer),
        "link": invitation_link(request, league),
    }
    if isinstance(board, DealBoard):
        context |= {"deal": board.deal, "may_replay": access.may_see_stock(viewer, board.deal)}
        named = (each for each in members if not each.is_hidden)
        context["absent"] = period.is_current and absent_from(board.deal, named)
    return render(request, "leagues/league.html", context)


def sync(request: HttpRequest, **route: Any) -> HttpResponse:
    account(request)
    return boards.sync(request, find_source, **route)


def download(request: HttpRequest, league_id: str, span: Span, day: str) -> HttpResponse:
    owner = account(request)
    league = membership.find_league(league_id, owner.pk)
    owning.require_owner(league, owner)
    period = Period.find(day, span, league.first_day)
    with in_english():
        rows = Tables(league).rows(Viewer(owner.pk), period)
        return spreadsheet(f"{league.name} {span} {period.first}", rows)
