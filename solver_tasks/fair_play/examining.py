"""Measuring the top games of each closed rated deal, one at a time. Nothing here punishes."""

from contextlib import suppress
from datetime import timedelta
from itertools import takewhile

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from game import deal_kinds
from game.deals import catalog
from game.models import ENDED_AT, Game
from game.moderation import cases
from game.moderation.models import Case, Reason

from .measures import Measures, measure, signs
from .models import Examination, Shortlist

TOP = 100
# A game whose measuring failed waits so long, and does not hold up the rest.
LEASE = timedelta(hours=1)


def examine_some() -> bool:
    """Do the next piece of what is missing. False if nothing was."""
    return _examine_next() or _shortlist_next() or _queue_flagged()


def _shortlist_next() -> bool:
    if not (deal := catalog.closed_contests().filter(shortlist=None).first()):
        return False
    top = deal.games.filter(ranked=True).order_by("-score", ENDED_AT, "player_id")
    chosen = [Examination(game_id=pk) for pk in top.values_list("pk", flat=True)[:TOP]]
    # If one of the games has just been deleted, the next call chooses again.
    with suppress(IntegrityError), transaction.atomic():
        Examination.objects.bulk_create(chosen, ignore_conflicts=True)
        Shortlist.objects.get_or_create(deal=deal)
    return True


def _examine_next() -> bool:
    due = Examination.objects.filter(due_at__lte=timezone.now())
    if not (chosen := due.select_related("game__deal").order_by("due_at", "pk").first()):
        return False
    if due.filter(pk=chosen.pk).update(due_at=timezone.now() + LEASE):
        game, deal = chosen.game, chosen.game.deal
        measures = measure(deal.first_position(), game.moves, deal.solution, game.hinted_cards)
        evidence = "\n".join(signs.signs([measures, *_games_before(game)]))
        Examination.objects.filter(pk=chosen.pk).update(
            due_at=None, measures=measures._asdict(), evidence=evidence
        )
        if evidence:
            _queue_flagged()
    return True


def _queue_flagged() -> bool:
    """Also those that were put back uncleared, or that the release before flagged in an upgrade."""
    queued = Case.objects.waiting().filter(game=OuterRef("game"), flagged=True)
    missing = list(Examination.objects.waiting().filter(~Exists(queued)).values_list("game")[:TOP])
    ranked = Game.objects.filter(ranked=True).select_for_update(no_key=True)
    for (pk,) in missing:
        with transaction.atomic():
            # Locked, so that a moderator who takes the result off meanwhile closes its case.
            if game := ranked.filter(pk=pk).first():
                cases.open_case(Reason.CHEATING, game, flagged=True)
    return bool(missing)


def _games_before(game: Game) -> list[Measures | None]:
    """The player's rated games, newest first, back to the last that a moderator cleared."""
    closed, deal = game.deal.public_at, game.deal_id
    earlier = Game.objects.filter(
        Q(ranked=True) | Q(struck_at__isnull=False),
        Q(deal__public_at__lt=closed) | Q(deal__public_at=closed, deal__lt=deal),
        player=game.player_id,
        deal__kind__in=deal_kinds.having(rated=True),
    ).order_by("-deal__public_at", "-deal_id")
    rows = earlier.values_list("examination__measures", "examination__cleared_at")[: signs.WINDOW]
    uncleared = takewhile(lambda row: row[1] is None, rows)
    return [Measures(**stored) if stored else None for stored, _ in uncleared]
