"""The parts of a player's data that this package keeps."""

from dataclasses import asdict
from typing import Any

from django.db.models import Q

from accounts.export import part
from accounts.models import User
from game import visibility
from game.service.viewer import Viewer

from .inbox.models import Answer
from .profiles.blocking import blocked_by
from .ratings.history import changes_of
from .ratings.public import PublicRating
from .reminders.models import Reminder
from .tournaments.models import Tournament


@part
def following(player: User) -> list[str]:
    followed = User.objects.filter(followers__follower=player).order_by("followers__pk")
    return [each.username for each in visibility.all_as_seen(Viewer(player.pk), followed)]


@part
def blocked(player: User) -> list[str]:
    return [each.username for each in blocked_by(player)]


@part
def leagues(player: User) -> list[dict[str, Any]]:
    return [
        {
            "name": stay.league.name,
            "owner": stay.league.owner_id == player.pk,
            "joined_at": stay.joined_at,
            "left_at": stay.left_at,
        }
        for stay in player.memberships.select_related("league").order_by("joined_at")
    ]


@part
def races(player: User) -> list[dict[str, Any]]:
    rooms = (seat.race for seat in player.race_seats.select_related("race"))
    return [
        {"room": room.pk, "level": room.level, "minutes": room.minutes, "made_at": room.created_at}
        for room in rooms
    ]


@part
def tournaments(player: User) -> list[dict[str, Any]]:
    """Their games are under `games`, by these titles."""
    joined = dict(player.entries.values_list("tournament", "joined_at"))
    theirs = Tournament.objects.filter(
        Q(pk__in=player.entries.values("tournament")) | Q(organiser=player)
    )
    return [
        {
            **{name: getattr(each, name) for name in ("name", "level", "starts_at", "ends_at")},
            "organiser": each.organiser_id == player.pk,
            "joined_at": joined.get(each.pk),
            "deals": [str(one.deal) for one in each.rounds.all() if one.deal.is_open],
        }
        for each in theirs.prefetch_related("rounds__deal").order_by("starts_at")
    ]


@part
def rating(player: User) -> dict[str, Any]:
    history = [
        {
            "deal": str(change.deal),
            "closed_at": change.deal.public_at,
            "score": change.score,
            "expected": change.expected,
            "rating": change.rating,
            "deviation": round(change.after.deviation),
        }
        for change in reversed(changes_of(player))
    ]
    return asdict(PublicRating.of(player)) | {"history": history}


@part
def inbox(player: User) -> dict[str, Any]:
    """Another's game is named only once it has ended, as in the inbox."""
    received = Q(challenge__player=player, game__ended_at__isnull=False)
    answers = Answer.objects.filter(received | Q(game__player=player)).order_by("pk")
    return {
        "seen_at": player.inbox_seen_at,
        "answers": list(answers.values("challenge", "game", "noted_at")),
    }


@part
def reminder(player: User) -> object:
    return (
        Reminder.objects.filter(player=player).values("hour", "due_at", "sent_at", "site").first()
    )
