from datetime import time
from zoneinfo import ZoneInfo

from babel import dates
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt

from accounts import zones
from accounts.mail import addresses, site_address
from game.service.refusals import NotFound, Refusal
from game.wording import formats
from leaderboard.reminders import calendar_entries, schedule
from leaderboard.reminders.models import Reminder

from .. import links
from . import downloads
from .account.email import can_mail
from .parameters import account, number_up_to

USUAL_HOUR = 18


def _on_the_clock(hour: int) -> str:
    return dates.format_skeleton("Hm", time(hour), locale=formats.locale())


class HourForm(forms.Form):
    hour = forms.TypedChoiceField(
        # Translators: the label above a list of hours, such as 18:00.
        label=_("Every day at"),
        label_suffix="",
        coerce=int,
        choices=lambda: [(hour, _on_the_clock(hour)) for hour in range(24)],
        error_messages={"invalid_choice": _("Choose an hour from the list.")},
    )


def choose(request: HttpRequest) -> HttpResponse:
    player = account(request)
    if "stop" in request.POST:
        schedule.turn_off(player.pk)
        messages.success(request, _("You get no more reminders by email."))
        return redirect("account_reminder")
    reminder = Reminder.objects.filter(player=player).first()
    is_reachable = can_mail() and addresses.is_confirmed(player)
    sent = request.POST if request.method == "POST" else None
    form = HourForm(sent, initial={"hour": reminder.hour if reminder else USUAL_HOUR})
    if form.is_valid():
        hour = form.cleaned_data["hour"]
        if "calendar" in request.POST:
            zone = player.time_zone or request.POST.get("zone")
            query = {"hour": hour} | ({"zone": zone} if zone in zones.names() else {})
            return redirect(reverse("daily_calendar", query=query))
        if is_reachable:
            zones.offer(player, request.POST.get("zone", ""))
            schedule.turn_on(player, hour, site=site_address.of(request))
            messages.success(request, _("Your reminder is saved."))
            return redirect("account_reminder")
        reason = (
            _("Confirm your email address first.")
            if can_mail()
            else _("This server sends no email.")
        )
        form.add_error(None, reason)
    context = {
        "form": form,
        "reminder": reminder if reminder and reminder.due_at else None,
        "time": _on_the_clock(reminder.hour) if reminder else "",
        "can_mail": can_mail(),
        "is_reachable": is_reachable,
    }
    return render(request, "reminders/choose.html", context)


@csrf_exempt
def stop(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program posts here with no cookie (RFC 8058). A GET may be only its link scanner."""
    if not (reminder := Reminder.objects.filter(token=token).first()):
        raise NotFound(
            _("This link is incomplete, or its account is deleted and gets no more mail.")
        )
    if request.method == "POST":
        schedule.turn_off(reminder.player_id)
        reminder.due_at = None
    return render(request, "reminders/stop.html", {"is_on": reminder.due_at is not None})


def daily_calendar(request: HttpRequest) -> HttpResponse:
    hour = number_up_to(23, request.GET, "hour", default=USUAL_HOUR)
    zone = request.GET.get("zone") or getattr(request.user, "time_zone", "")
    if zone and zone not in zones.names():
        raise Refusal(
            "bad_request", _("The zone must be a time zone's name, such as Europe/Paris.")
        )
    link = links.to_pass_on(request, reverse("home"))
    entry = calendar_entries.for_daily(ZoneInfo(zone) if zone else None, hour, link)
    return downloads.calendar_entry("daily", entry)
