"""Moving a player's rating on by one deal, and working it out afresh."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.changes import lock_player
from game.models import Game

from . import scale, scores
from .models import RatedDeal, Rating, Step


def unrated(player_id: int) -> Rating:
    return Rating(player_id=player_id, deals=0, **scale.NEWCOMER._asdict())


def take(rating: Rating, rated: RatedDeal, score: int) -> Step:
    """Change `rating` in place. Nothing is stored."""
    skill = scale.after(rating.skill, rated.bar, score)
    rating.rating, rating.deviation = skill
    rating.deals += 1
    assert rated.deal.public_at
    rating.played_at = rated.deal.public_at
    return Step(player_id=rating.player_id, rated=rated, score=score, **skill._asdict())


def store(ratings: Sequence[Rating], steps: Sequence[Step]) -> None:
    Step.objects.bulk_create(steps)
    Rating.objects.bulk_create(
        ratings,
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["rating", "deviation", "deals", "played_at"],
    )


@transaction.atomic(savepoint=False)
def correct(game: Game) -> None:
    """Recompute the game's player, if it was rated as something that it no longer is."""
    assert game.player_id
    lock_player(game.player_id)
    if rated := _rated_for(game.player_id).filter(deal=game.deal_id).first():
        counted = Step.objects.filter(player=game.player_id, rated=rated).values_list("score")
        counts = scores.rated_games().filter(pk=game.pk).values_list("score")
        if list(counted) != list(counts):
            _recompute(game.player_id)


def _rated_for(player_id: int) -> QuerySet[RatedDeal]:
    return RatedDeal.objects.filter(Q(reached=None) | Q(reached__gte=player_id))


def _recompute(player_id: int) -> None:
    """Against the bars as they stand, so nobody else's rating moves."""
    games = scores.rated_games().filter(player=player_id)
    score_on = dict(games.values_list("deal", "score"))
    played = _rated_for(player_id).filter(deal__in=score_on).select_related("deal").order_by("pk")
    rating = unrated(player_id)
    steps = [take(rating, rated, score_on[rated.deal_id]) for rated in played]
    for model in (Step, Rating):
        model.objects.filter(player=player_id).delete()
    store([rating] if steps else [], steps)
