"""What "a player's game of this deal" means, for every page that shows one.

Each function is about one player. A fork is part of a game, and so is never the answer.
"""

from django.db.models import Case, Q, When

from . import modes
from .models import Game, GameQuerySet
from .service.compiled import compiled, now
from .service.viewer import Viewer


def that_stands(games: GameQuerySet) -> Game | None:
    """Of games on one deal: the attempt that counts, else the best ended one, else one begun."""
    game = _by_claim(games).first()
    return game and game.current()


def that_stands_on(viewer: Viewer, deal_id: int) -> Game | None:
    return next((game.current() for game in _first_claim(viewer, deal_id)), None)


def by_deal(games: GameQuerySet) -> dict[int, Game]:
    """The game `that_stands` on each deal."""
    return {game.deal_id: game for game in _by_claim(games).reverse().current()}


def first(games: GameQuerySet) -> Game | None:
    """The one played without knowing the cards from an earlier game, which decides a challenge."""
    game = games.with_rules(from_start=True).order_by("started_at").first()
    return game and game.current()


def unfinished_on(viewer: Viewer, deal_id: int) -> Game | None:
    return next(iter(_unfinished(viewer, deal_id)), None)


@compiled
def _unfinished(viewer: Viewer, deal_id: int) -> GameQuerySet:
    games = Game.objects.of(viewer).filter(deal=deal_id)
    return games.with_rules(from_start=True).playing().order_by("pk")[:1]


@compiled
def _first_claim(viewer: Viewer, deal_id: int) -> GameQuerySet:
    return _by_claim(Game.objects.of(viewer).filter(deal=deal_id))[:1]


def _by_claim(games: GameQuerySet) -> GameQuerySet:
    # A result that a moderator took off is still its player's attempt.
    is_attempt = Q(ranked=True) | Q(struck_at__isnull=False) | Q(mode__in=modes.having(once=True))
    is_attempt |= Q(bot_ranked=True)
    has_ended = Q(ended_at__isnull=False) | Q(deadline__lte=now())
    claim = Case(When(is_attempt, then=0), When(has_ended, then=1), default=2)
    return games.with_rules(from_start=True).order_by(claim.asc(), "-score", "started_at")
