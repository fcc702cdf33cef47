from typing import Any

from django.db.models import Q

from accounts.export import part
from accounts.models import User

from .models import Answer


@part
def inbox(player: User) -> dict[str, Any]:
    """Another's game is named only once it has ended, as in the inbox."""
    received = Q(challenge__player=player, game__ended_at__isnull=False)
    answers = Answer.objects.filter(received | Q(game__player=player)).order_by("pk")
    return {
        "seen_at": player.inbox_seen_at,
        "answers": list(answers.values("challenge", "game", "noted_at")),
    }
