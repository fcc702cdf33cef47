from typing import Any

from ..export import part
from ..models import User


@part
def tokens(player: User) -> list[Any]:
    return list(player.tokens.order_by("pk").values("label", "created_at", "used_at"))
