"""Rating closed deals, a batch of players at a time. Any number of workers may at once.

A batch and the note of how far it reached commit together, so nobody is rated twice. Locks are
taken in one order: the `RatedDeal`, then players.
"""

from django.db import transaction

from accounts.changes import lock_player
from game.deals import catalog
from game.models import Deal

from . import scale, scores, steps
from .models import RatedDeal, Rating, Step

BATCH = 500


def rate_some() -> bool:
    """Do the next piece of what is missing. False if nothing was."""
    return _rate_batch() or _begin_next()


def rebuild() -> None:
    """If this is interrupted, the worker does the rest."""
    with transaction.atomic():
        # Waits for a batch in progress.
        list(RatedDeal.objects.select_for_update().values("pk"))
        for model in (Step, Rating, RatedDeal):
            model.objects.all().delete()
    while rate_some():
        pass


def _next_deal() -> Deal | None:
    return catalog.closed_contests().filter(rated=None).first()


def _begin_next() -> bool:
    if not (deal := _next_deal()):
        return False
    # Another worker may have begun the deal before it, whose ratings this one's bar needs.
    if not RatedDeal.objects.exclude(reached=None).exists():
        bar = scale.bar_of(scores.groups_on(deal), scores.house_scores(deal))
        # A rebuild may have begun meanwhile.
        if _next_deal() == deal:
            RatedDeal.objects.get_or_create(deal=deal, defaults={"bar": bar})
    return True


def _rate_batch() -> bool:
    # Looking first spares SQLite its write lock when there is nothing to do.
    unfinished = RatedDeal.objects.exclude(reached=None).order_by("pk")
    if not unfinished.exists():
        return False
    with transaction.atomic():
        if rated := unfinished.select_for_update(no_key=True).first():
            # With the unranked too, so that putting a result back takes its turn with this.
            ahead = rated.deal.games.filter(player__gt=rated.reached).order_by("player_id")
            if players := list(ahead.values_list("player", flat=True)[:BATCH]):
                lock_player(*players)
                _rate(rated, players)
            rated.reached = players[-1] if len(players) == BATCH else None
            rated.save(update_fields=["reached"])
    return True


def _rate(rated: RatedDeal, players: list[int]) -> None:
    games = scores.rated_games().filter(deal=rated.deal, player__in=players)
    score_of = dict(games.values_list("player", "score"))
    known = Rating.objects.in_bulk(score_of)
    ratings = [known.get(player) or steps.unrated(player) for player in score_of]
    steps.store(ratings, [steps.take(each, rated, score_of[each.player_id]) for each in ratings])
