"""Only a session knows which challenges it opened, so pages note who took one up."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from game import visibility
from game.models import Game
from game.service.compiled import compiled

from .models import Answer

# A link that was posted in public must not bury everything else.
MOST_A_CHALLENGE = 20


def note(challenge: Game, first_attempt: Game) -> None:
    if first_attempt.owner == challenge.owner:
        return
    noted = _noted(challenge.pk)
    if first_attempt.pk not in noted and len(noted) < MOST_A_CHALLENGE:
        # Another tab may have noted it, or either account may be gone.
        with suppress(IntegrityError), transaction.atomic():
            Answer.objects.create(challenge=challenge, game=first_attempt)


def ended(challenge: Game) -> list[Game]:
    """The latest first. A guest who answered may since have signed in as the challenger."""
    if not (noted := _noted(challenge.pk)):
        return []
    games = Game.objects.filter(pk__in=noted).ended()
    listed = games.exclude(player__is_active=False).select_related("player").order_by("-started_at")
    others = (each for each in listed.current() if each.owner != challenge.owner)
    return visibility.games_shown(challenge.owner, others)


@compiled
def _noted(challenge_id: str) -> QuerySet[Answer, str]:
    return Answer.objects.filter(challenge=challenge_id).values_list("game", flat=True)
