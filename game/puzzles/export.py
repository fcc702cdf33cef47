from collections.abc import Iterator
from typing import Any

from accounts.export import in_batches, part
from accounts.models import User

from ..service.viewer import Viewer
from . import standing
from .models import Puzzle, Try


@part
def puzzle_rating(player: User) -> dict[str, Any]:
    return standing.of(Viewer(player.pk))._asdict()


@part
def puzzle_tries(player: User) -> Iterator[dict[str, Any]]:
    fields = ("met_at", "tried_at", "move", "right", "change")
    for batch in in_batches(Try.objects.of(Viewer(player.pk)).order_by("met_at", "pk")):
        for each in batch:
            yield {"puzzle": each.puzzle_id, **{name: getattr(each, name) for name in fields}}


@part
def drills(player: User) -> Iterator[dict[str, Any]]:
    """Without their answers, which stay on the server until they are tried."""
    for batch in in_batches(Puzzle.objects.filter(game__player=player).order_by("pk")):
        for each in batch:
            yield {
                "puzzle": each.pk,
                "game": each.game_id,
                "move_number": each.move_number,
                "played": each.played,
                "view": each.position,
            }
