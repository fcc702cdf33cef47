from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from game import play
from game.engine import Status
from game.models import Game

from .base import ModeratorPage, named, within_reach

# A win takes 48 decisions and about 80 moves. Under this, each had a second and a half.
IMPLAUSIBLY_FAST = timedelta(minutes=2)
FACTS = ("score", "status", "hint_count", "time_taken", "ended_at", "on_the_boards", "replay")


class WorthALook(admin.SimpleListFilter):
    title = "reason to look"
    parameter_name = "show"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("fast", "Implausibly fast dailies"), ("struck", "Taken off the boards, or held")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        if self.value() == "fast":
            soon = F("started_at") + IMPLAUSIBLY_FAST
            return queryset.filter(deal__daily__isnull=False, status=Status.WON, ended_at__lt=soon)
        return queryset.filter(struck_at__isnull=False) if self.value() == "struck" else queryset


class Results(ModeratorPage):
    """No card and no move is shown here. The replay link obeys the rules for everyone."""

    title = "Results: tick some, then choose an action"
    list_display = ("player", "deal", *FACTS)
    fields = ("player", "deal_title", *FACTS)
    list_filter = [WorthALook]
    list_select_related = ["player", "deal"]
    search_fields = ["player__username"]
    ordering = ["-ended_at"]
    actions = ["take_off", "put_back"]
    view_on_site = False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        return queryset.filter(player__in=named(search_term)) if search_term else queryset, False

    @admin.action(description="Take the selected results off the boards")
    def take_off(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self.apply(request, games, play.take_off, "Taken off the boards")

    @admin.action(description="Put the selected results back")
    def put_back(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self.apply(request, games, play.put_back, "Put back")

    def apply(
        self, request: HttpRequest, games: QuerySet[Game], change: Callable[[Game], bool], done: str
    ) -> None:
        changed = [self.log_change(request, game, f"{done}.") for game in games if change(game)]
        self.message_user(request, f"{done}: {len(changed)} of {len(games)}.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        results = Game.objects.filter(Q(ranked=True) | Q(struck_at__isnull=False)).settled()
        return within_reach(request, results.order_by(*self.ordering), "player__")

    @admin.display(description="Deal")
    def deal_title(self, game: Game) -> str:
        return str(game.deal)

    @admin.display(description="Time")
    def time_taken(self, game: Game) -> timedelta:
        return timedelta(seconds=int(game.duration.total_seconds()))

    @admin.display(boolean=True, ordering="ranked")
    def on_the_boards(self, game: Game) -> bool:
        return game.ranked

    @admin.display(description="Replay")
    def replay(self, game: Game) -> str:
        return format_html('<a href="{}">Replay</a>', reverse("replay", args=[game.pk]))
