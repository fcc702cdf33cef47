from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.models import Marking
from game import access
from game.engine import Level
from game.learn.course import address_of
from game.learn.lessons import LESSONS
from game.puzzles import standing
from game.service.refusals import NotFound
from game.service.viewer import Viewer
from game.themes import Theme
from game.wording.errors import level_names

from .marking import marking_of
from .spoilers import enter_games


def puzzles(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("theme", "")
    if name and name not in list(Theme):
        # Translators: a theme is the idea that a puzzle is about.
        raise NotFound(_("There is no such theme."))
    level = request.GET.get("level", "")
    if level and level not in list(Level):
        raise NotFound(_("A level is {levels}.").format(levels=level_names()))
    context = {
        "theme": name and Theme(name),
        "level": level and Level(level),
        "standing": standing.of(Viewer.of(request)),
    }
    return render(request, "puzzles/puzzles.html", context | _table(request))


def mistakes(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.find_game(game_id)
    access.require_owner(Viewer.of(request), game)
    if question := enter_games(request, game):
        return question
    context = {"game": game, "pool": Level(game.deal.level).pool}
    return render(request, "puzzles/mistakes.html", context | _table(request))


def _table(request: HttpRequest) -> dict[str, Any]:
    links = {
        each: {"label": LESSONS[each.lesson].title, "url": address_of(each.lesson)}
        for each in Theme
    }
    # A puzzle's reasons speak of its marks, so its table is never bare.
    marking = Marking.CHIPS if marking_of(request) == Marking.CHIPS else Marking.HAND
    return {"lessons": links, "marking": marking}
