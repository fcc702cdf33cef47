from django.utils import timezone

from ..models import Game


def strike(game: Game) -> bool:
    """Unrank an ended game, remembering that a moderator did. False if it was not ranked."""
    ranked = Game.objects.filter(pk=game.pk, ranked=True).ended()
    return bool(ranked.update(ranked=False, struck_at=timezone.now()))


def reinstate(game: Game) -> bool:
    """Undo `strike`, and only that: a game that never counted stays unranked."""
    struck = Game.objects.filter(pk=game.pk, struck_at__isnull=False)
    return bool(struck.update(ranked=True, struck_at=None))
