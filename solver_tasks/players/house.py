"""The bots that play every daily."""

from typing import NamedTuple

from game.advisor import points_advisor, shipped_advisor
from game.engine import Level, Position, View

from .playing import Policy, play_deal


class HousePlayer(NamedTuple):
    key: str
    name: str
    policy: Policy

    def play(self, deal: str, level: Level) -> Position:
        """The ended game, always the same for the same deal."""
        return play_deal(deal, level, self.policy)


def rookie(view: View) -> str:
    from .one_plan import ROOKIE

    return ROOKIE.move(view)


def club_player(view: View) -> str:
    from .one_plan import CLUB

    return CLUB.move(view)


def advisor(view: View) -> str:
    """The hint's move, without the cost of its reason."""
    return shipped_advisor(view.level).decide(view).move


def play_advisor(deal: str, level: Level) -> Position:
    """The ended game of a player who follows every hint."""
    return play_deal(deal, level, advisor)


def points_player(view: View) -> str:
    return points_advisor(view.level).decide(view).move


def play_for_points(deal: str, level: Level) -> Position:
    return play_deal(deal, level, points_player)


# From the weakest to the strongest. An account may have another name: see `house_accounts`.
HOUSE_PLAYERS = (
    HousePlayer("rookie", "Rookie Bot", rookie),
    HousePlayer("club", "Club Bot", club_player),
    HousePlayer("master", "Master Bot", advisor),
    HousePlayer("points", "Points Bot", points_player),
)
