"""A rating as pages, the API and a player's own data give it."""

import math
from dataclasses import dataclass
from typing import Self

from accounts.models import User

from .models import PROVISIONAL_DEALS, Rating
from .scale import ANCHORS
from .steps import unrated


def whole(rating: float) -> int:
    """Halves go up, so that the board can count who is ahead with one comparison."""
    return math.floor(rating + 0.5)


def settled(house_key: str | None, is_bot: bool, rating: float | None, deals: int) -> int | None:
    """`PublicRating.settled` from bare columns, for lists too long to build models for."""
    if house_key:
        return ANCHORS.get(house_key)
    return None if is_bot or rating is None or deals < PROVISIONAL_DEALS else whole(rating)


@dataclass(frozen=True)
class PublicRating:
    rating: int | None  # None for a bot account, or a house bot that has no anchor
    deviation: int = 0
    deals: int = 0
    provisional: bool = False

    @classmethod
    def of(cls, player: User) -> Self:
        """For a list of players, load them with `select_related("rating")`."""
        if player.house_key:
            return cls(ANCHORS.get(player.house_key))
        if player.bot_account:
            return cls(None)
        own: Rating = getattr(player, "rating", None) or unrated(player.pk)
        return cls(whole(own.rating), round(own.deviation), own.deals, own.provisional)

    @property
    def settled(self) -> int | None:
        """What stands beside a name, where there is no room to say that it is provisional."""
        return None if self.provisional else self.rating

    @property
    def deals_to_settle(self) -> int:
        return PROVISIONAL_DEALS - self.deals
