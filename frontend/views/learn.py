from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from game.engine.cards import FOUNDATION_NAMES, SEQUENCES, rank_label
from game.learn.course import Course
from game.learn.themes import Theme
from game.service.viewer import Viewer
from solver_tasks.players.method import RULES


def course(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/learn.html", {"course": Course(Viewer.of(request))})


def lesson(request: HttpRequest, theme: str) -> HttpResponse:
    if theme not in list(Theme):
        raise Http404
    return render(request, "learn/tutorial.html")


def how_to_play(request: HttpRequest) -> HttpResponse:
    sequences = [
        (name, [rank_label(rank) for rank in sequence])
        for name, sequence in zip(FOUNDATION_NAMES, SEQUENCES, strict=True)
    ]
    return render(request, "learn/how_to_play.html", {"sequences": sequences, "method": RULES})


def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "manifest.json", content_type="application/manifest+json")
