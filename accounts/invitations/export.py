from typing import Any

from ..export import part
from ..models import User
from .models import Invitation


@part
def invitations(player: User) -> list[Any]:
    """Without their links, which would let in whoever saw the file."""
    made = Invitation.objects.filter(made_by=player).order_by("pk")
    return list(made.values("note", "expires_at"))
