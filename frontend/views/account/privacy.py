"""What others see of a player, and whom the player has blocked."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from leaderboard.profiles import blocking

from ..parameters import account


@require_POST
def set_private(request: HttpRequest) -> HttpResponse:
    if _switch(request, "private"):
        messages.success(request, _("Your profile is private. Only your leagues see your name."))
    else:
        messages.success(request, _("Your profile is no longer private."))
    return redirect("account")


@require_POST
def set_watchable(request: HttpRequest) -> HttpResponse:
    if _switch(request, "watchable"):
        messages.success(request, _("Others can watch you play."))
    else:
        messages.success(request, _("Nobody can watch you play now."))
    return redirect("account")


def _switch(request: HttpRequest, field: str) -> bool:
    player, is_on = account(request), request.POST.get(field) == "on"
    setattr(player, field, is_on)
    player.save(update_fields=[field])
    return is_on


def blocked(request: HttpRequest) -> HttpResponse:
    context = {"players": blocking.blocked_by(account(request))}
    return render(request, "account/blocked.html", context)


@require_POST
def block(request: HttpRequest, player_id: int) -> HttpResponse:
    blocking.block(account(request), player_id)
    # Translators: said after blocking one player, of any gender.
    messages.success(request, _("Blocked. They are not told."))
    return redirect("account_blocked")


@require_POST
def unblock(request: HttpRequest, player_id: int) -> HttpResponse:
    blocking.unblock(account(request), player_id)
    # Translators: said after unblocking one player, of any gender.
    messages.success(request, _("Unblocked."))
    return redirect("account_blocked")
