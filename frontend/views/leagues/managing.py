from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from game import visibility
from game.service import limits
from game.service.viewer import Viewer
from leaderboard.leagues import membership, owning
from leaderboard.leagues.forms import LeagueForm
from leaderboard.leagues.models import League

from ..parameters import account
from .invitations import invitation_link


def create(request: HttpRequest) -> HttpResponse:
    owner = account(request)
    form = LeagueForm(request.POST if request.method == "POST" else None)
    if "suggested" in request.POST and any(
        form.has_error("name", code) for code in ("offensive", "max_length")
    ):
        # The suggestion is made from the owner's name, which is the moderators' to judge, and a
        # translation may leave it too little room.
        form = LeagueForm({"name": str(_("Our league"))})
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
                messages.success(request, _("The league is renamed."))
                return redirect("league_settings", league_id)
            except ValidationError as error:
                form.add_error("name", error)
                league.refresh_from_db()
    viewer, others = Viewer.of(request), membership.members_of(league).exclude(pk=league.owner_id)
    former = membership.former_members_of(league)[: membership.MAX_MEMBERS]
    context = {
        "league": league,
        "form": form,
        "link": invitation_link(request, league),
        "others": visibility.all_as_seen(viewer, others),
        "former": visibility.all_as_seen(viewer, former),
    }
    return render(request, "leagues/settings.html", context)


def _action(
    change: Callable[..., object], message: StrOrPromise, then: str = "league_settings"
) -> Callable[..., HttpResponse]:
    """A view for one change by the owner. `then` is a page of the league, unless it is gone."""

    @require_POST
    def view(request: HttpRequest, league_id: str, **route: int) -> HttpResponse:
        with owning.owned(league_id, account(request)) as league:
            change(league, **route)
        messages.success(request, message)
        return redirect(then, league_id) if league.pk else redirect("together")

    return view


renew_link = _action(owning.renew_invitation, _("Here is the new link. No earlier one works."))
revoke_link = _action(owning.revoke_invitation, _("The link no longer works."))
remove = _action(owning.remove, _("The member is removed, and cannot return by this link."))
hand_over = _action(
    owning.hand_over, _("The league has its new owner. You are still a member."), then="league"
)
delete = _action(League.delete, _("The league is deleted. Everyone keeps their games."))
