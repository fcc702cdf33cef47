"""Asking for reviews and handing them to workers.

A message names no game: it only tells a worker to take the review that has waited longest. So any
message makes up for a lost one, and a surplus one costs a single query.
"""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from ..models import Game, Review
from ..service import queues

REVIEW_NEXT = "reviews.next"
# A review that is not stored by then is taken for abandoned by a worker that died.
LEASE = timedelta(seconds=60)


def ask_for(game: Game) -> Review:
    """The game's review, which is on its way if it has no findings yet."""
    review, created = Review.objects.get_or_create(game=game)
    if created:
        queues.request(REVIEW_NEXT)
    elif review.findings is None and review.due_at <= timezone.now():
        queues.remind(REVIEW_NEXT)
    return review


def was_asked_for(game: Game) -> bool:
    return Review.objects.filter(game=game).exists()


def due() -> QuerySet[Review]:
    return Review.objects.filter(findings__isnull=True, due_at__lte=timezone.now())


def progress(review: Review) -> dict[str, Any]:
    if review.due_at > timezone.now():
        return {"status": "running", "ahead": 0}
    return {"status": "waiting", "ahead": due().filter(due_at__lt=review.due_at).count()}


def take_next() -> Game | None:
    """The game to review next, which no other worker gets while the lease lasts."""
    while review := due().select_related("game__deal").order_by("due_at").first():
        if due().filter(pk=review.pk).update(due_at=timezone.now() + LEASE):
            return review.game
    return None


def store(game: Game, findings: dict[str, Any], advisor_version: str) -> None:
    """The first findings stay, even if a worker outlived its lease and finishes second."""
    unfinished = Review.objects.filter(game=game, findings__isnull=True)
    unfinished.update(findings=findings, advisor_version=advisor_version)


def rescue_line(game: Game) -> list[str] | None:
    """The game up to its point of no return and then the solver's win, once that is known."""
    findings = Review.objects.filter(game=game).values_list("findings", flat=True).first()
    point = findings and findings["no_return"]
    return [*game.moves[: point["after"]], *point["line"]] if point else None
