"""Pages about a deal's cards rather than one game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from game import access, reveal
from game.engine.lines import placements, standing_steps
from game.service.viewer import Viewer
from game.study import comparisons, replays
from game.study.field import field_of

from .parameters import number_up_to
from .replays import to_fork
from .spoilers import enter_deal, must_ask


def solution(request: HttpRequest, kind: str, level: str, number: int) -> HttpResponse:
    deal = access.find_deal(Viewer.of(request), kind, level, number)
    if question := enter_deal(request, deal):
        return question
    context = {
        "deal": deal,
        "replay": replays.solver_line(deal),
        "move": number_up_to(len(deal.solution), request.GET, "move", default=0),
    }
    return render(request, "replays/solution.html", context)


@require_POST
def fork_solution(request: HttpRequest, kind: str, level: str, number: int) -> HttpResponse:
    deal = access.find_deal(Viewer.of(request), kind, level, number)
    viewer = Viewer.remembered(request)
    if must_ask(request, deal):
        # That page asks before it costs the game in progress its rank.
        return redirect("solution", kind, level, number)
    reveal.stock(request, deal)
    made = number_up_to(len(deal.solution), request.POST, "move")
    return to_fork(request, viewer, deal, deal.solution[:made], {})


def field(request: HttpRequest, kind: str, level: str, number: int) -> HttpResponse:
    deal = access.find_deal(Viewer.of(request), kind, level, number)
    if question := enter_deal(request, deal):
        return question
    mine, played = comparisons.own_result(Viewer.of(request), deal), field_of(deal)
    steps = placements(standing_steps(deal.first_position(), mine.moves)) if mine else []
    own = dict(enumerate(steps, start=1))
    context = {
        "deal": deal,
        "field": played,
        "mine": mine,
        "worst": [(card, own.get(card.number)) for card in played.worst_cards],
        "split": [(card, own.get(card.number)) for card in played.split_cards],
    }
    return render(request, "replays/field.html", context)
