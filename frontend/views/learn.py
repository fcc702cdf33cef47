from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.engine.cards import FOUNDATION_NAMES, SEQUENCES, rank_label


def how_to_play(request: HttpRequest) -> HttpResponse:
    sequences = [
        (name, [rank_label(rank) for rank in sequence])
        for name, sequence in zip(FOUNDATION_NAMES, SEQUENCES, strict=True)
    ]
    return render(request, "learn/how_to_play.html", {"sequences": sequences})


def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "manifest.json", content_type="application/manifest+json")
