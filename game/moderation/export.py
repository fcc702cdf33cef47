"""Cases about a player are left out of their download: even a time could give a sender away."""

from typing import Any

from accounts.export import part
from accounts.models import User

from .models import Report


@part
def reports(player: User) -> list[dict[str, Any]]:
    """By id, since the sender may not be allowed the name."""
    sent = Report.objects.filter(sender=player).select_related("case").order_by("pk")
    return [
        {
            "about": each.case.about,
            "id": getattr(each.case, f"{each.case.about}_id"),
            "reason": each.case.reason,
            "sent_at": each.sent_at,
        }
        for each in sent
    ]
