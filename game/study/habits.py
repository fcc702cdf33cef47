"""The ideas of the game that a player's mistakes come down to."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ..models import GameQuerySet, Review
from ..themes import Theme

RECENT_REVIEWS = 20
THEMES_SHOWN = 3


def costly_themes(games: GameQuerySet) -> list[tuple[Theme, float]]:
    """Costliest first, each with the chance of winning that it gave away in an average game."""
    reviewed = Review.objects.filter(findings__has_key="themes", game__in=games)
    latest = reviewed.order_by("-game__started_at").values_list("findings__themes", flat=True)
    return ranked(latest[:RECENT_REVIEWS])


def ranked(games: Iterable[Mapping[str, float]]) -> list[tuple[Theme, float]]:
    """
    >>> [(theme.value, cost) for theme, cost in ranked([{"kings": 0.25}, {"jobs": 0.5}])]
    [('jobs', 0.25), ('kings', 0.125)]
    """
    games = list(games)
    average: defaultdict[Theme, float] = defaultdict(float)
    for costs in games:
        for theme, cost in costs.items():
            average[Theme(theme)] += cost / len(games)
    return sorted(average.items(), key=lambda item: (-item[1], item[0]))


def shares(games: GameQuerySet) -> list[tuple[Theme, int]]:
    """The few costliest themes, each with its part of the whole cost in per cent."""
    costs = costly_themes(games)
    whole = sum(cost for _, cost in costs)
    return [(theme, max(1, round(100 * cost / whole))) for theme, cost in costs[:THEMES_SHOWN]]
