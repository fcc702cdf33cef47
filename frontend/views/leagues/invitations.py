from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game import visibility
from game.service.viewer import Viewer
from leaderboard.leagues import membership
from leaderboard.leagues.models import League

from ... import links, signup_policy
from ..parameters import account


def invitation_link(request: HttpRequest, league: League) -> str | None:
    """For the owner alone, who thereby decides who comes in."""
    if league.invitation is None or league.owner_id != request.user.pk:
        return None
    return links.to_pass_on(request, reverse("league_invitation", args=[league.invitation]))


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        if not request.user.is_authenticated:
            membership.find_invitation(token)
            signup_policy.remember(request, token)
        league = membership.join(token, account(request, request.path))
        messages.success(request, _("You are in. Your dailies now count here too."))
        return redirect(league)
    league = membership.find_invitation(token)
    if request.user.is_authenticated:
        if membership.is_member(league, request.user.pk):
            return redirect(league)
        membership.require_not_removed(league, request.user)
    signup_policy.remember(request, token)
    context = {
        "league": league,
        "size": membership.members_of(league).count(),
        "owner": visibility.shown(Viewer.of(request), [league.owner]),
    }
    response = render(request, "leagues/invitation.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@require_POST
def leave(request: HttpRequest, league_id: str) -> HttpResponse:
    membership.leave(league_id, account(request))
    messages.success(request, _("You have left the league."))
    return redirect("together")
