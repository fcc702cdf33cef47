"""Completing the lines of deals that an earlier release minted."""

from django.db.models import Q
from django.utils import timezone

from game import deal_kinds
from game.engine import Level
from game.engine.likeness import STARS
from game.models import Deal

from .measures.known_lines import known_lines

DEALS_A_BATCH = 5


def complete_some() -> bool:
    """For deals on which a ranked game can still end. False if none lacked a line."""
    scoutable = Q(kind__in=deal_kinds.having(scoutable=True))
    in_play = scoutable | Q(public_at=None) | Q(public_at__gt=timezone.now())
    lacking = Q(lines__isnull=True) | ~Q(lines__has_key=STARS)
    deals = Deal.objects.filter(in_play, lacking, kind__in=deal_kinds.having(raced=False))
    # The dailies and tournaments come before the level deals, which are many.
    batch = list(deals.alias(is_level=scoutable).order_by("is_level", "pk")[:DEALS_A_BATCH])
    for deal in batch:
        house = deal.games.with_rules(bot=True).select_related("player")
        played = {str(game.player.house_key): game.position.moves for game in house if game.player}
        deal.lines = known_lines(deal.cards, Level(deal.level), deal.solution, played)
        deal.save(update_fields=["lines"])
    return bool(batch)
