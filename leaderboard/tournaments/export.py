from typing import Any

from django.db.models import Q

from accounts.export import part
from accounts.models import User

from .models import Tournament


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
