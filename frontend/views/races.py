from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.contest_kinds import Phase
from game.engine import Level
from game.models import Game
from game.service import limits
from game.service.refusals import Forbidden, Refusal
from game.service.viewer import Viewer
from leaderboard.contests import roster
from leaderboard.races import protocol, rooms
from leaderboard.races.models import TIME_LIMITS, Race
from leaderboard.races.state import Room

from .. import links
from .contests import act
from .parameters import account

RECENT_RACES = 5


class RaceForm(forms.ModelForm[Race]):
    class Meta:
        model = Race
        fields = ["level", "minutes"]


def room_of(request: HttpRequest, game: Game) -> Room | None:
    if not game.rules.raced:
        return None
    race = Race.objects.select_related(*Race.related).filter(deal=game.deal_id).first()
    return Room(race, Viewer.of(request)) if race else None


def _choices(request: HttpRequest) -> dict[str, Any]:
    mine = Race.objects.filter(seats__player=request.user.pk or 0).select_related("deal")
    recent = mine.order_by("-created_at")[:RECENT_RACES]
    return {"limits": TIME_LIMITS, "recent": [r for r in recent if r.phase is not Phase.CLOSED]}


def races(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "races/races.html", {"choices": _choices(request)})
    player, form = account(request, request.path), RaceForm(request.POST)
    if not form.is_valid():
        faults = ({"loc": [name], "msg": errors[0]} for name, errors in form.errors.items())
        raise Refusal.of_fields(faults)
    limits.RACES.count_request(request)
    return redirect(rooms.create(player.pk, **form.cleaned_data))


def room(request: HttpRequest, race_id: str) -> HttpResponse:
    context = _room_context(request, race_id)
    context["link"] = links.to_pass_on(request, request.path)
    context["message"] = protocol.room(context["room"])
    return render(request, "races/room.html", context)


def standing(request: HttpRequest, race_id: str) -> HttpResponse:
    """The part of the room's page that changes, as a fragment."""
    return render(request, "races/standing.html", _room_context(request, race_id))


def sync(request: HttpRequest, race_id: str) -> HttpResponse:
    """The socket's `room` message. A POST is also a heartbeat, and may say who is `looking`."""
    viewer = Viewer.of(request)
    if viewer.user_id and request.method == "POST":
        looking = forms.NullBooleanField().clean(request.POST.get("looking"))
        rooms.note_presence(Race.load(race_id), viewer.user_id, looking)
    return JsonResponse(protocol.room(Room(Race.load(race_id), viewer)))


def latest(request: HttpRequest, race_id: str) -> HttpResponse:
    """A link to one race opens the later ones only to its own players."""
    race = Race.load(race_id)
    if race.seats.filter(player=account(request)).exists():
        race = rooms.latest_of_series(race)
    return redirect(race)


def room_of_deal(request: HttpRequest, level: str, number: int) -> HttpResponse:
    """Numbers can be guessed, so this leads only a race's own players to its room."""
    mine = Race.objects.filter(seats__player=account(request), deal__number=number)
    if level in list(Level) and (race := mine.filter(level=level).first()):
        return redirect(race)
    raise Forbidden("private_race", _("A race is private. Ask one of its players for its link."))


@require_POST
def join(request: HttpRequest, race_id: str) -> HttpResponse:
    return act(request, Race, race_id, rooms.join)


@require_POST
def leave(request: HttpRequest, race_id: str) -> HttpResponse:
    return act(request, Race, race_id, roster.leave)


@require_POST
def remove(request: HttpRequest, race_id: str, player_id: int) -> HttpResponse:
    return act(request, Race, race_id, lambda race, me: rooms.remove(race, player_id, by=me))


@require_POST
def start(request: HttpRequest, race_id: str) -> HttpResponse:
    return act(request, Race, race_id, rooms.start)


@require_POST
def rematch(request: HttpRequest, race_id: str) -> HttpResponse:
    limits.RACES.count_request(request)

    def rematch_or_latest(race: Race, player_id: int) -> Race:
        following = rooms.rematch(race, player_id)
        if following.rematch_of_id != race.pk or following.phase is Phase.FINISHED:
            messages.info(request, _("That rematch has been played. This is the latest race."))
        return following

    return act(request, Race, race_id, rematch_or_latest)


def _room_context(request: HttpRequest, race_id: str) -> dict[str, Any]:
    race = Race.load(race_id)
    return {"race": race, "room": Room(race, Viewer.of(request))}
