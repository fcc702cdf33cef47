"""What a live board is read from: a deal, a league's table or a tournament's standings."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, Self

from accounts.models import User
from game.deals import calendar, catalog
from game.models import Deal
from game.service.viewer import Viewer

from . import keys
from .entries import Entry
from .reading import Board, DealBoard


@dataclass(frozen=True)
class Snapshot:
    board: Board
    admitted: Collection[Viewer]
    house: list[Entry] = field(default_factory=list)
    # The deal whose guard decides who may open the lines' replays, or the answer for all.
    replays: Deal | bool = False
    # More fields for the message. Readers of every language get them, so they hold no words.
    facts: dict[str, Any] = field(default_factory=dict)
    # For a message that lists some players' `names`.
    names: list[User] | None = None

    @classmethod
    def of_deal(cls, board: DealBoard, admitted: Collection[Viewer]) -> Self:
        return cls(board, admitted, board.house(), board.deal, {"finished": board.players})


@dataclass(frozen=True)
class Source:
    # Sources with one key read the same.
    key: str
    # Where its changes are announced.
    groups: list[str]
    # Afresh, since a viewer may have lost the right to it. A `Refusal` is for them all, so its
    # message must be lazy.
    read: Callable[[Collection[Viewer]], Snapshot]


def find_source(viewer: Viewer, day: str = "", level: str = "", number: int = 0) -> Source:
    """Of a daily's or a level deal's board, which anyone may see."""
    deal = catalog.daily_on(calendar.parse_day(day)) if day else catalog.level_deal(level, number)

    def read(viewers: Collection[Viewer]) -> Snapshot:
        return Snapshot.of_deal(DealBoard(deal), viewers)

    return Source(keys.of_deal(deal.pk), [keys.group_of(deal.pk)], read)
