from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from game.models import Game
from game.service.refusals import Refusal
from game.service.viewer import Viewer
from leaderboard.contests.roster import AnyContest

from .parameters import account


def act(
    request: HttpRequest,
    model: type[AnyContest],
    pk: str,
    action: Callable[[AnyContest, int], AnyContest | Game | None],
) -> HttpResponse:
    """Go on to the room or game that the action gives, or back with the reason why not."""
    player = account(request, reverse(model.rules.name, args=[pk]))
    contest = model.find(pk, Viewer.of(request))
    try:
        return redirect(action(contest, player.pk) or contest)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(contest)
