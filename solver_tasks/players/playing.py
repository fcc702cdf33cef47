"""Sit a player at a game, showing it nothing but views."""

from collections.abc import Callable
from typing import TypeAlias

from game.engine import RESIGN, Level, Position, Status, View

Policy: TypeAlias = Callable[[View], str]


def play_out(position: Position, policy: Policy) -> Position:
    """The ended game. A policy is asked only while a card can move, and never undoes."""
    while position.card_moves():
        position = position.play(policy(position.view()))
    return position.play(RESIGN) if position.status is Status.PLAYING else position


def play_deal(deal: str, level: Level, policy: Policy) -> Position:
    return play_out(Position.start(deal, Level(level)), policy)
