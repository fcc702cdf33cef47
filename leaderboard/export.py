from typing import Any

from accounts.export import part
from accounts.models import User


@part
def following(player: User) -> list[str]:
    return list(player.follows.order_by("pk").values_list("followed__username", flat=True))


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
