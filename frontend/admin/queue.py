"""The one list of all that waits for a moderator, whoever or whatever raised it."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from game import access, visibility
from game.moderation.models import Case
from game.service.viewer import Viewer

from . import evidence, verdicts
from .base import within_reach

CASES_A_PAGE = 25
# The lookups from a case to whoever answers for its subject.
_TO_PLAYER = (
    "player__",
    "league__owner__",
    "tournament__organiser__",
    "tournament__league__owner__",
)


def waiting_for(request: HttpRequest) -> QuerySet[Case]:
    cases: QuerySet[Case] = Case.objects.waiting()
    for to_player in _TO_PLAYER:
        cases = within_reach(request, cases, to_player)
    return cases


def page(request: HttpRequest, site: dict[str, Any]) -> HttpResponse:
    subjects = ("player", "game__deal", "game__examination", "league__owner")
    cases = waiting_for(request).select_related(*subjects, "tournament__organiser")
    # Held games come first, since their players are kept waiting.
    counted = cases.annotate(report_count=Count("reports"), is_held=Q(copied_cards__gt=0))
    ordered = counted.order_by("-is_held", "pk")
    shown = Paginator(ordered, CASES_A_PAGE).get_page(request.GET.get("page"))
    viewer, cards = Viewer.of(request), list(map(evidence.card_for, shown))
    context = {
        "title": "Queue",
        "page": shown,
        "cards": cards,
        "hidden": visibility.hidden_from(viewer, (card.player for card in cards)),
        "open_deals": access.with_stock_open_to(viewer, [c.game.deal for c in shown if c.game]),
    }
    return render(request, "admin/queue.html", site | context)


@require_POST
def settle(request: HttpRequest, case_id: int) -> HttpResponse:
    if case := waiting_for(request).filter(pk=case_id).first():
        try:
            messages.success(request, verdicts.give(request, case))
        except ValidationError as error:
            messages.error(request, " ".join(error.messages))
    else:
        messages.warning(request, verdicts.SETTLED)
    return redirect(reverse("admin:queue", query=request.GET))
