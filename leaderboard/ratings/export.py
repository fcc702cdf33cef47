from dataclasses import asdict
from typing import Any

from accounts.export import part
from accounts.models import User

from .shown import Shown, whole


@part
def rating(player: User) -> dict[str, Any]:
    steps = player.rating_steps.select_related("rated__deal").order_by("rated_id")
    history = [
        {
            "deal": str(step.rated.deal),
            "closed_at": step.rated.deal.public_at,
            "score": step.score,
            "rating": whole(step.rating),
            "deviation": round(step.deviation),
        }
        for step in steps
    ]
    return asdict(Shown.of(player)) | {"history": history}
