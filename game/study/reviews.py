"""Asking for reviews and handing them to workers.

A message names no game: it only tells a worker to take the review that has waited longest. So any
message makes up for a lost one, and a surplus one costs a single query.
"""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db.models import Case, QuerySet, When
from django.utils import timezone

from .. import advisor
from ..engine import Level, Status
from ..models import Game, Review
from ..models.reviews import WANTED
from ..service import limits, queues
from ..service.compiled import compiled

REVIEW_NEXT = "reviews.next"
# A review that is not stored by then is taken for abandoned by a worker that died.
LEASE = timedelta(seconds=60)
# Raise it with any change to what a review says, and stored ones are made again when next read.
METHOD = 6
MOST_SHOWN_LINES = 20
# A game is reviewed unasked if its player made so many moves, and no more than so many wait.
LEAST_MOVES, MOST_WAITING = 10, 100
UNASKED = limits.Rate("unasked reviews", 12, "hour")


def ask_for(game: Game) -> Review:
    """The game's review. New findings are on their way if it has none, or is `renewing`."""
    review, created = Review.objects.get_or_create(game=game)
    if review.unasked:
        review.unasked = False
        review.save(update_fields=["unasked"])
    if created or _renew_if_outdated(review, Level(game.deal.level)):
        queues.request(REVIEW_NEXT)
    elif (review.findings is None or review.renewing) and review.due_at <= timezone.now():
        queues.request_throttled(REVIEW_NEXT)
    return review


def is_worth_reviewing(game: Game) -> bool:
    """Not a game that ran out of time: those end by the thousand as a daily closes."""
    return game.status != Status.EXPIRED and game.v >= LEAST_MOVES


def queue_unasked(game: Game) -> None:
    """For the player's progress. It waits behind all others, and is skipped if too many do."""
    if _at_last_place() or game.by_bot:
        return
    with suppress(limits.RateLimited):
        UNASKED.count(game.owner.tag)
        Review.objects.bulk_create([Review(game=game, unasked=True)], ignore_conflicts=True)
        queues.request(REVIEW_NEXT)


@compiled
def _at_last_place() -> QuerySet[Review, tuple[str]]:
    return Review.objects.filter(WANTED).values_list("game")[MOST_WAITING - 1 : MOST_WAITING]


def _renew_if_outdated(review: Review, level: Level) -> bool:
    made_by = {"method": review.method, "advisor_version": review.advisor_version}
    is_current = made_by == {"method": METHOD, "advisor_version": advisor.version_of(level)}
    if is_current or review.findings is None or review.renewing:
        return False
    review.renewing = True
    # Only as it was read, or a slow request could queue findings that were renewed meanwhile.
    unchanged = Review.objects.filter(pk=review.pk, renewing=False, **made_by)
    return bool(unchanged.update(renewing=True, due_at=timezone.now()))


def was_asked_for(game: Game) -> bool:
    return bool(_asked_for(game.pk))


@compiled
def _asked_for(game_id: str) -> QuerySet[Review, str]:
    return Review.objects.filter(game=game_id, unasked=False).values_list("game", flat=True)


def due() -> QuerySet[Review]:
    return Review.objects.filter(WANTED, due_at__lte=timezone.now())


def progress(review: Review) -> dict[str, Any]:
    if review.due_at > timezone.now():
        return {"status": "running", "ahead": 0}
    ahead = due().filter(unasked=False, renewing=False, due_at__lt=review.due_at)
    return {"status": "waiting", "ahead": ahead.count()}


def take_next() -> Game | None:
    """The game to review next, which no other worker gets while the lease lasts.

    Someone with nothing to read goes before any renewal, and those before the unasked.
    """
    in_turn = "unasked", "renewing", "due_at"
    while review := due().select_related("game__deal").order_by(*in_turn).first():
        if due().filter(pk=review.pk).update(due_at=timezone.now() + LEASE):
            return review.game
    return None


def store(game: Game, findings: dict[str, Any], advisor_version: str) -> None:
    """The first findings stay, even if a worker outlived its lease and finishes second."""
    Review.objects.filter(WANTED, game=game).update(
        findings=findings, advisor_version=advisor_version, method=METHOD, renewing=False
    )


def shown_lines(game: Game) -> list[tuple[list[str], list[str]]]:
    """The winning lines that the game's player may have watched, each after the moves before it.

    Those of their own games come first, then the latest.
    """
    earlier = Review.objects.filter(
        game__deal=game.deal_id, game__started_at__lt=game.started_at, findings__isnull=False
    ).exclude(unasked=True)
    own = When(game__player=game.player_id, game__guest=game.guest, then=0)
    likeliest = earlier.select_related("game").order_by(Case(own, default=1), "-game__started_at")
    return [
        (review.game.moves[: point["after"]], point["line"])
        for review in likeliest[:MOST_SHOWN_LINES]
        if (point := review.findings and review.findings["no_return"])
    ]


def no_return(game: Game) -> dict[str, Any] | None:
    findings = Review.objects.filter(game=game).values_list("findings", flat=True).first()
    return findings["no_return"] if findings else None


def rescue_line(game: Game) -> list[str] | None:
    """The game up to its point of no return and then the solver's win, once that is known."""
    point = no_return(game)
    return [*game.moves[: point["after"]], *point["line"]] if point else None
