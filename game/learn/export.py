from typing import Any

from accounts.export import part
from accounts.models import User

from .models import FinishedLesson


@part
def lessons(player: User) -> list[dict[str, Any]]:
    finished = FinishedLesson.objects.filter(player=player).order_by("finished_at", "pk")
    return [{"lesson": each.lesson, "at": each.finished_at} for each in finished]
