"""Reporting a player, a name or a game to the moderators."""

from collections.abc import Callable

from django.contrib import messages
from django.db import IntegrityError
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from game import access
from game.moderation import reporting
from game.moderation.models import Reason
from game.service.refusals import NotFound, Refusal
from game.service.viewer import Viewer
from leaderboard.leagues import membership
from leaderboard.tournaments.models import Tournament

from ..next_page import current_page
from .parameters import account, number_up_to

LARGEST_ID = 2**31 - 1


@require_POST
def send(request: HttpRequest) -> HttpResponse:
    sender, reason = account(request), request.POST.get("reason")
    field = next((name for name in _SUBJECTS if name in request.POST), None)
    if field is None or reason not in _SUBJECTS[field][1]:
        raise Refusal("bad_request", _("Choose what to report, and why."))
    subject = _SUBJECTS[field][0](request, sender)
    try:
        reporting.send(sender, Reason(str(reason)), subject)
    except IntegrityError:
        raise NotFound(_("That was deleted a moment ago.")) from None
    messages.success(request, _("Thank you: the moderators have your report, without your name."))
    return redirect(current_page(request))


def _player(request: HttpRequest, sender: User) -> Model:
    player = User.objects.filter(pk=number_up_to(LARGEST_ID, request.POST, "player")).first()
    if player is None:
        raise NotFound(_("There is no such player."))
    _require_another(player, sender)
    return player


def _game(request: HttpRequest, sender: User) -> Model:
    game = access.find_game(request.POST["game"])
    if game.player is None:
        raise Refusal("not_reportable", _("A guest's game is on no board, so it needs no report."))
    _require_another(game.player, sender)
    return game


def _league(request: HttpRequest, sender: User) -> Model:
    if token := request.POST.get("invitation"):
        league = membership.find_invitation(slugify(token))
    else:
        league = membership.find_league(slugify(request.POST["league"]), sender.pk)
    if league.owner_id == sender.pk:
        raise Refusal("not_reportable", _("This league is yours, so you can rename it yourself."))
    return league


def _tournament(request: HttpRequest, sender: User) -> Model:
    tournament = Tournament.find(request.POST["tournament"], Viewer(sender.pk))
    if tournament.week:
        raise Refusal("not_reportable", _("The site's own tournament cannot be reported."))
    return tournament


def _require_another(player: User, sender: User) -> None:
    if player == sender or player.house_key:
        raise Refusal("not_reportable", _("You cannot report yourself or one of the site's bots."))


# By the form's field: how to find it for this sender, and what it can be reported for.
_SUBJECTS: dict[str, tuple[Callable[[HttpRequest, User], Model], list[Reason]]] = {
    "game": (_game, [Reason.CHEATING]),
    "league": (_league, [Reason.NAME]),
    "tournament": (_tournament, [Reason.NAME]),
    "player": (_player, list(Reason)),
}
