"""Who took part in a rated deal, and what they scored."""

from django.db.models import Avg, Count
from django.db.models.functions import Coalesce, Round

from game import deal_kinds
from game.models import Deal, Game, GameQuerySet

from .scale import NEWCOMER, Group, Skill

_GROUP_WIDTH = 20


def rated_games() -> GameQuerySet:
    """Each counts with its score, even if it was abandoned. Hints are paid for in that score."""
    return Game.objects.filter(ranked=True, deal__kind__in=deal_kinds.having(rated=True))


def groups_on(deal: Deal) -> list[Group]:
    """The database sums the field up, so its size costs one scan and no memory."""
    rating = Coalesce("player__rating__rating", NEWCOMER.rating)
    deviation = Coalesce("player__rating__deviation", NEWCOMER.deviation)
    groups = (
        rated_games()
        .filter(deal=deal)
        .values(near=Round(rating / _GROUP_WIDTH), sure=Round(deviation / _GROUP_WIDTH))
        .annotate(mu=Avg(rating), sigma=Avg(deviation), size=Count("*"), mean=Avg("score"))
        .order_by("near", "sure")
    )
    return [Group(Skill(row["mu"], row["sigma"]), row["size"], row["mean"]) for row in groups]


def house_scores(deal: Deal) -> dict[str, int]:
    games = Game.objects.filter(deal=deal).with_rules(bot=True)
    return {key: score for key, score in games.values_list("player__house_key", "score") if key}
