"""Games that begin in the middle of another."""

from django.utils import timezone

from ..deals import calendar
from ..engine import Status
from ..models import Deal, Game
from ..service.refusals import Refusal
from ..service.viewer import Viewer


def start_fork(viewer: Viewer, deal: Deal, moves: list[str]) -> Game:
    """An unranked game from where these moves lead. The viewer has been admitted to the stock."""
    opening = list(deal.first_position().play_all(moves).moves)
    position = deal.first_position().play_all(opening)
    if position.status is not Status.PLAYING:
        raise Refusal("game_over", "Nothing is left to play here. Choose an earlier move.")
    forks = Game.objects.of(viewer).filter(deal=deal, mode=Game.Mode.FORK).playing()
    untouched = forks.filter(v=0, hint_count=0, opening=opening).first()
    return untouched or Game.objects.create(
        deal=deal,
        mode=Game.Mode.FORK,
        opening=opening,
        score=position.score().total,
        home=position.layout.home,
        deadline=timezone.now() + calendar.IDLE_LIMIT,
        **viewer.as_owner,
    )
