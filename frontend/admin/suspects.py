from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from game.models import Game
from solver_tasks.fair_play.models import Examination, ExaminationQuerySet

from .base import within_reach
from .results import ResultsPage


class Stage(admin.SimpleListFilter):
    title = "stage"
    parameter_name = "show"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("cleared", "Cleared"), ("struck", "Taken off the boards")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        yield from (default | {"display": "Waiting"}, *others)

    def queryset(self, request: HttpRequest, queryset: Any) -> ExaminationQuerySet:
        games: ExaminationQuerySet = queryset
        if self.value() == "cleared":
            return games.exclude(cleared_at=None)
        return games.filter(game__ranked=False) if self.value() == "struck" else games.waiting()


class Suspects(ResultsPage):
    to_game = "game__"
    title = "Fair play: signs to look into, not proof"
    list_display = fields = ("suspect",)
    list_display_links = None
    list_filter = [Stage]
    list_select_related = ["game__player", "game__deal"]
    search_fields = ["game__player__username"]
    show_facets = admin.ShowFacets.NEVER
    ordering = ["-pk"]
    actions = ["take_off", "put_back", "clear"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Examination]:
        flagged = Examination.objects.flagged().order_by(*self.ordering)
        return within_reach(request, flagged, "game__player__")

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions = super().get_actions(request)
        is_struck = request.GET.get(Stage.parameter_name) == "struck"
        actions.pop("take_off" if is_struck else "put_back", None)
        return actions

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == Stage.parameter_name

    @admin.display(description="Game and evidence")
    def suspect(self, examined: Examination) -> str:
        """In one column, to fit a phone."""
        game = examined.game
        return format_html(
            '<a href="{}"><bdi>{}</bdi></a> scored {} on {}. <a href="{}">Replay</a>{}',
            reverse("admin:game_game_changelist", query={"player": game.player_id}),
            game.player_name,
            game.score,
            game.deal,
            reverse("replay", args=[game.pk]),
            format_html_join("", "<br>{}", zip(examined.evidence.splitlines())),
        )

    @admin.action(description="Clear the selected games: nothing is wrong")
    def clear(self, request: HttpRequest, chosen: QuerySet[Examination]) -> None:
        def mark_cleared(game: Game) -> bool:
            uncleared = Examination.objects.filter(game=game, cleared_at=None)
            return bool(uncleared.update(cleared_at=timezone.now()))

        self.apply(request, chosen, mark_cleared, "Cleared")
