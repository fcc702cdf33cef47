from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game import access
from game.models import Deal
from game.service.viewer import Viewer


def ask_before_unranking(request: HttpRequest, deal: Deal) -> HttpResponse | None:
    """The response to give first if showing this stock would unrank a game in progress."""
    viewer = Viewer.of(request)
    attempt = access.attempt_at_stake(viewer, deal)
    if attempt is None:
        return None
    if request.method == "POST":
        access.admit_to_stock(viewer, deal)
        return redirect(request.get_full_path())
    return render(request, "game/spoiler.html", {"attempt": attempt, "deal": deal})
