"""The bots that play every daily."""

from typing import NamedTuple

from game.advisor import shipped_advisor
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
    return shipped_advisor().decide(view).move


def play_advisor(deal: str, level: Level) -> Position:
    """The ended game of a player who follows every hint."""
    return play_deal(deal, level, advisor)


HOUSE_PLAYERS = (
    HousePlayer("rookie", "Rookie Bot", rookie),
    HousePlayer("club", "Club Bot", club_player),
    HousePlayer("master", "Master Bot", advisor),
)
