"""The end screen, as a fragment for the table to show."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.models import Marking, User
from game import access, modes
from game.deals import calendar
from game.engine import Status
from game.learn.course import Course
from game.learn.ladder import Ladder
from game.models import Deal, Game
from game.service.refusals import Refusal, TryAgain
from game.service.viewer import Viewer
from game.study.turning_point import turning_point
from leaderboard.boards.friends import friends_of
from leaderboard.boards.options import Options
from leaderboard.leagues import membership
from leaderboard.profiles.streaks import streaks_of
from leaderboard.results import challenges, sharing, summary
from leaderboard.results.highlights import Record, highlight
from leaderboard.tournaments.boards import board_of

from .account.email import can_mail
from .boards import LINES_AT_A_GLANCE, friends_scores
from .challenges import verdicts_on
from .marking import marking_of
from .races import room_of
from .shared_result import link_to
from .tournaments.playing import scorecard_of

STREAK_WORTH_PROTECTING = 3


def result(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer, game = Viewer.of(request), access.find_game(game_id)
    access.require_owner(viewer, game)
    if game.is_playing:
        raise Refusal("game_in_progress", _("This game has not ended."))
    board, deal = board_of(game), game.deal
    board.count_in(game)
    context: dict[str, Any] = {
        "game": game,
        "deal": deal,
        "picture": sharing.Picture.of(game.position),
        "above_par": game.score - deal.par,
        "score_lines": summary.score_lines(game),
        "players": board.players,
        "rank": board.rank_of(game.score),
        "percentile": summary.percentile(board, game),
        "bands": summary.distribution(board, game),
        "room": room_of(request, game),
        "scorecard": scorecard_of(request, game),
        "verdicts": verdicts_on(request, game),
        "retry": game.rules.retry in modes.having(deal=deal.rules),
        "ladder": Ladder(viewer),
        "streak": 0,
    }
    if game.rules.summed and game.player:
        context |= _daily(game, game.player) | _friends(deal, game.player)
    if game.status == Status.WON:
        record = Record.beside(game)
        standing = context["streak"], context.get("page"), board.players, context["percentile"]
        context["highlight"] = highlight(game, record, *standing)
        context["is_first_win"] = is_newcomer = not record.earlier
    else:
        context |= _lesson(game, marking_of(request))
        is_newcomer = not game.rules.from_start and not Course(viewer).won
    context["waiting"] = is_newcomer and challenges.waiting(request)
    context["share_text"] = sharing.share_text(game, link_to(request, game), context["streak"])
    return render(request, [f"modes/{game.mode}/result.html", "game/result.html"], context)


def _daily(game: Game, player: User) -> dict[str, Any]:
    # Today's streak says nothing of a daily that has closed.
    streak = 0 if game.deal.is_public else streaks_of(player.pk).played.current
    return {
        "streak": streak,
        "offers_email": streak >= STREAK_WORTH_PROTECTING and not player.email and can_mail(),
        "next_daily_at": calendar.next_daily_at(),
        "newer_daily_is_out": game.deal.daily.date < calendar.today(),
    }


def _friends(daily: Deal, player: User) -> dict[str, Any]:
    if not (friends := friends_of(player.pk)):
        return {"empty_league": membership.first_owned_by(player)}
    scores = friends_scores(Viewer(player.pk), daily, friends, Options(size=LINES_AT_A_GLANCE))
    return scores | {"may_replay": True}


def _lesson(game: Game, marking: Marking) -> dict[str, Any]:
    # The score should not wait for a busy advisor. The review tells of the move too.
    with suppress(TryAgain):
        return {
            "turn": turning_point(game, by_chips=marking == Marking.CHIPS),
            "may_go_back": access.may_go_back(game),
        }
    return {}
