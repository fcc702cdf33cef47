from allauth.core import ratelimit
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import changes, export, reauthentication, zones
from accounts.forms import JUST_TAKEN, DeletionByNameForm, RenameForm, WithPasswordForm

from ...templatetags.presentation import zone_name
from ..parameters import account
from .reauthenticate import provider_can_vouch, redirect_to_reauthenticate


def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "account/overview.html", {"user": account(request)})


def rename(request: HttpRequest) -> HttpResponse:
    player = account(request)
    form = RenameForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            changes.rename(player, form.cleaned_data["username"])
        except IntegrityError:
            form.add_error("username", JUST_TAKEN)
        else:
            if player.has_usable_password():
                messages.success(request, _("Your name is changed. Sign in with it from now on."))
            else:
                messages.success(request, _("Your name is changed."))
            return redirect("account")
    return render(request, "account/rename.html", {"form": form})


@require_POST
def download_data(request: HttpRequest) -> HttpResponseBase:
    player = account(request)
    if not ratelimit.consume(request, action="export"):
        return render(request, "429.html", status=429)
    response = StreamingHttpResponse(export.as_json(player), content_type="application/json")
    response["Content-Disposition"] = 'attachment; filename="calculation-data.json"'
    return response


def delete_account(request: HttpRequest) -> HttpResponse:
    player = account(request)
    has_password = player.has_usable_password()
    if not (has_password or reauthentication.is_fresh(request)) and provider_can_vouch(player):
        return redirect_to_reauthenticate(request)
    confirmation = WithPasswordForm if has_password else DeletionByNameForm
    form = confirmation(player, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    changes.delete(player)
    logout(request)
    messages.success(request, _("Your account and its games are deleted."))
    return redirect("home")


class ZoneForm(forms.Form):
    zone = forms.ChoiceField(
        label=_("Time zone"),
        label_suffix="",
        choices=lambda: [(name, zone_name(name)) for name in zones.names()],
        error_messages={
            "invalid_choice": _("That time zone is unknown here. Choose a nearby city.")
        },
    )


def choose_time_zone(request: HttpRequest) -> HttpResponse:
    player = account(request)
    sent = request.POST if request.method == "POST" else None
    form = ZoneForm(sent, initial={"zone": zones.chosen(player).key})
    if form.is_valid():
        zones.change(player, form.cleaned_data["zone"])
        messages.success(request, _("Your time zone is saved."))
        return redirect("account_time_zone")
    context = {"form": form, "counting": zones.of_streaks(player)}
    return render(request, "account/time_zone.html", context)
