"""Storing what the advisor and the solver find out about ended games."""

from django.db import IntegrityError

from game import advisor
from game.engine import STOCK_SIZE
from game.engine.lines import standing_steps
from game.models import Game, Loss
from game.study import field, reviews

from .. import solver
from . import review
from .hindsight import locking_step


def review_next() -> None:
    if not reviews.due().exists():
        return
    # Compiling can outlast a lease, so it comes before one is taken.
    advisor.warm()
    solver.warm()
    if game := reviews.take_next():
        start, shown = game.deal.first_position(), reviews.shown_lines(game)
        findings = review(
            start, game.moves, game.deal.solution, len(game.opening), shown, game.marks_by_card
        )
        reviews.store(game, findings, advisor.version_of(start.level))


def trace_losses(deal_id: int, at_most: int) -> bool:
    """Trace a batch of a deal's lost games. True if it is for this caller to come back for more."""
    games = list(field.untraced_losses(deal_id)[:at_most])
    losses = [Loss(game=game, card=_fatal_card(game)) for game in games]
    try:
        Loss.objects.bulk_create(losses, ignore_conflicts=True)
    except IntegrityError:
        # One of the games was deleted meanwhile.
        return True
    return len(games) == at_most


def _fatal_card(game: Game) -> int:
    locked = locking_step(standing_steps(game.deal.first_position(), game.moves))
    return locked.after.placed if locked else min(game.position.placed + 1, STOCK_SIZE)
