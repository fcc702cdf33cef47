from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from game.service import limits
from leaderboard.leagues import membership, owning
from leaderboard.leagues.forms import LeagueForm

from ..parameters import account
from .invitations import invitation_link


def create(request: HttpRequest) -> HttpResponse:
    owner = account(request)
    form = LeagueForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        limits.LEAGUES.count_request(request)
        try:
            return redirect(owning.create(owner, form.cleaned_data["name"]))
        except ValidationError as error:
            form.add_error("name", error)
    return render(request, "leagues/new.html", {"form": form})


def settings(request: HttpRequest, league_id: str) -> HttpResponse:
    with owning.owned(league_id, account(request)) as league:
        data = request.POST if request.method == "POST" else None
        form = LeagueForm(data, initial={"name": league.name})
        if form.is_valid():
            try:
                owning.rename(league, form.cleaned_data["name"])
                return _done(request, league_id, "The league is renamed.")
            except ValidationError as error:
                form.add_error("name", error)
                league.refresh_from_db()
    context = {
        "league": league,
        "form": form,
        "link": invitation_link(request, league),
        "others": membership.members_of(league).exclude(pk=league.owner_id),
        "former": membership.former_members_of(league)[: membership.MAX_MEMBERS],
    }
    return render(request, "leagues/settings.html", context)


@require_POST
def renew_link(request: HttpRequest, league_id: str) -> HttpResponse:
    with owning.owned(league_id, account(request)) as league:
        owning.renew_invitation(league)
    return _done(request, league_id, "Here is the new link. No earlier one works.")


@require_POST
def revoke_link(request: HttpRequest, league_id: str) -> HttpResponse:
    with owning.owned(league_id, account(request)) as league:
        owning.revoke_invitation(league)
    return _done(request, league_id, "The link no longer works.")


@require_POST
def remove(request: HttpRequest, league_id: str, member_id: int) -> HttpResponse:
    with owning.owned(league_id, account(request)) as league:
        owning.remove(league, member_id)
    return _done(request, league_id, "The member is removed, and cannot return by this link.")


@require_POST
def hand_over(request: HttpRequest, league_id: str, member_id: int) -> HttpResponse:
    with owning.owned(league_id, account(request)) as league:
        owning.hand_over(league, member_id)
    messages.success(request, "The league has its new owner. You are still a member.")
    return redirect(league)


@require_POST
def delete(request: HttpRequest, league_id: str) -> HttpResponse:
    with owning.owned(league_id, account(request)) as league:
        league.delete()
    messages.success(request, "The league is deleted. Everyone keeps their games.")
    return redirect("together")


def _done(request: HttpRequest, league_id: str, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("league_settings", league_id)
