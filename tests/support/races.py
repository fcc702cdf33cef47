"""Rooms and races for tests."""

from datetime import timedelta

from django.db.models import F

from game.models import Deal, Game
from leaderboard.races import rooms
from leaderboard.races.models import Race

from .factories import make_deal


def make_race_deal(level="classic"):
    return make_deal("race", level, opens_at=None, public_at=None)


def make_room(host, *others, level="classic", minutes=10):
    race = rooms.create(host.pk, level, minutes)
    for player in others:
        rooms.join(race, player.pk)
    return race


def let_pass(race, **duration):
    """Move the race's stored times into the past, which every process sees alike."""
    gone = timedelta(**duration)
    deal = Race.load(race.pk).deal
    Deal.objects.filter(pk=deal.pk).update(
        opens_at=F("opens_at") - gone, public_at=F("public_at") - gone
    )
    deal.games.update(**{name: F(name) - gone for name in ("started_at", "ended_at", "deadline")})
    return Race.load(race.pk)


def running_race(host, *others, level="classic"):
    make_race_deal(level)
    race = make_room(host, *others, level=level)
    rooms.start(race, host.pk)
    return let_pass(race, seconds=rooms.COUNTDOWN.total_seconds())


def game_of(player, race):
    return Game.objects.get(player=player, deal__race=race)
