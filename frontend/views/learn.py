from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static

from game.engine.cards import FOUNDATION_NAMES, SEQUENCES, rank_label


def how_to_play(request: HttpRequest) -> HttpResponse:
    sequences = [
        (name, [rank_label(rank) for rank in sequence])
        for name, sequence in zip(FOUNDATION_NAMES, SEQUENCES, strict=True)
    ]
    return render(request, "learn/how_to_play.html", {"sequences": sequences})


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    description = {
        "id": "/",
        "name": "Calculation",
        "short_name": "Calculation",
        "description": "The solitaire of skill: one deal a day, the same for everyone.",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#17493a",
        "theme_color": "#17493a",
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")
