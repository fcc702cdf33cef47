from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game import access, attempts
from game.deals import calendar
from game.models import Game
from game.service.viewer import Viewer
from leaderboard.boards.options import Options
from leaderboard.boards.periods import Period, Span
from leaderboard.boards.reading import DealBoard
from leaderboard.leagues import membership
from leaderboard.leagues.tables import Tables
from leaderboard.profiles.today import attendance

from ..parameters import account
from .invitations import invitation_link


def table(
    request: HttpRequest, league_id: str, span: Span = Span.DAY, day: str = "today"
) -> HttpResponse:
    viewer, league = Viewer.of(request), membership.find_league(league_id, account(request))
    options, tables = Options.read(request.GET), Tables(league)
    period = Period.find(calendar.parse_day(day), span, league.first_day)
    board, winners = tables.board(period), tables.winners(period)
    members = attendance(membership.members_of(league))
    todays_games = Game.objects.of(viewer).filter(deal__daily__date=calendar.today())
    context = {
        "league": league,
        "period": period,
        "route": f"league_{span}",
        "day": min(period.last, calendar.today()),
        "earlier": period.earlier(league.first_day),
        "later": period.later(),
        "options": options,
        "page": board and board.page(viewer, options),
        "winners": winners,
        "before_winners": winners and winners[-1].period.earlier(league.first_day),
        "attendance": members,
        "played_today": sum(bool(each.game and not each.game.is_playing) for each in members),
        "attempt": attempts.that_stands(todays_games),
        "link": invitation_link(request, league),
    }
    if isinstance(board, DealBoard):
        context |= {"deal": board.deal, "may_replay": access.may_see_stock(viewer, board.deal)}
    return render(request, "leagues/league.html", context)
