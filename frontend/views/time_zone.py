from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import zones

from ..templatetags.presentation import zone_name
from .parameters import account


class ZoneForm(forms.Form):
    zone = forms.ChoiceField(
        label="Time zone",
        label_suffix="",
        choices=lambda: [(name, zone_name(name)) for name in zones.names()],
        error_messages={"invalid_choice": "That time zone is unknown here. Choose a nearby city."},
    )


def choose(request: HttpRequest) -> HttpResponse:
    player = account(request)
    sent = request.POST if request.method == "POST" else None
    form = ZoneForm(sent, initial={"zone": zones.chosen(player).key})
    if form.is_valid():
        zones.change(player, form.cleaned_data["zone"])
        messages.success(request, "Your time zone is saved.")
        return redirect("account_time_zone")
    context = {"form": form, "counting": zones.of_streaks(player)}
    return render(request, "account/time_zone.html", context)
