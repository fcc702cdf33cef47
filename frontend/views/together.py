from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leaderboard.leagues.membership import leagues_of
from leaderboard.profiles import people
from leaderboard.profiles.today import attendance

from .races import race_choices

LONGEST_SEARCH = 100


def together(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("name", "").strip()[:LONGEST_SEARCH]
    context: dict[str, Any] = {"name": name, "matches": people.search(name)}
    context["choices"] = race_choices(request)
    if request.user.is_authenticated:
        followed = list(people.followed_by(request.user))
        context |= {
            "leagues": leagues_of(request.user),
            "followed": followed,
            "attendance": attendance(followed),
        }
    return render(request, "leaderboard/together.html", context)
