"""What sets a move apart from a better one, as data to store."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Self

from game.engine import Fact
from game.themes import Theme

from ..answers import Cards

# Raise it for a new flaw. Puzzles then find their causes again, and so do reviews once their own
# method is raised.
METHOD = 3
# A cause that an earlier method stored may be false, and is not told.
_TRUE_SINCE = 2


class Flaw(StrEnum):
    """Each is true of the move played and false of the better one. The value is stored."""

    LOCKS = "locks"  # `cards` can never all go home
    NO_FIT_LOCKS = "no_fit_locks"  # the same, on a pile that shows "no fit"
    NO_FIT = "no_fit"  # its pile shows "no fit"
    WIDER_GAP = "wider_gap"  # its chip has the wider gap, as `counts` has it
    STRANDS = "strands"  # every place left for the turned card, `coming`, locks the piles
    IGNORES_MARK = "ignores_mark"  # plays a card that is marked for `step` elsewhere
    TAKES_MARKED = "takes_marked"  # fills the place that a parked card is marked for
    CLASHES = "clashes"  # the marks on `cards` cannot all be kept
    NO_PLACE = "no_place"  # turned now, each rank of `coming` would lock the piles
    COVERS_PLAY = "covers_play"  # covers a card that could go home first, to `step` if given
    MISSES_OPENING = "misses_opening"  # playing `cards` home opens a better place
    PARKS_PLAYABLE = "parks_playable"  # parks the card that the better move plays
    BURIES = "buries"  # puts a king on more other cards, as `counts` has it
    LAST_EMPTY = "last_empty"  # fills the last empty pile
    COVERS_KINGS = "covers_kings"  # leaves a king to come no pile where it buries nothing
    COVERS_SOONER = "covers_sooner"  # covers a card that should go first; `step` needs it sooner
    SPENDS_EMPTY = "spends_empty"  # fills an empty pile, though not the last
    LOSES_JOB = "loses_job"  # a card can no longer reach `step`, its best foundation
    MISSES_RUN = "misses_run"  # `step` takes it just before the top card of the better pile
    MISSES_ORDER = "misses_order"  # or a few cards before it
    CROWDS = "crowds"  # makes its pile a worse place for `coming`
    BLOCKS_CLEARING = "blocks_clearing"  # its pile would soon have been empty, but for kings
    BLOCKS_NEAREST = "blocks_nearest"  # or sooner than any other
    MISSES_PLACE = "misses_seat"  # on the better pile, it would make a place for `coming`
    NO_FOLLOWER = "no_follower"  # the better play lets a top card follow it home, to `step`
    TAKES_PLACE = "takes_place"  # fills a place that a parked card of its rank should have
    TOO_SOON = "too_soon"  # fills a place that is better left to another card of its rank


@dataclass(frozen=True)
class Cause:
    flaw: Flaw
    theme: Theme
    played: str
    better: str
    piles: tuple[str, ...]  # before the move
    turned: str
    cards: Cards  # to draw, in the view before the move. One past a pile's top is the turned card
    then: tuple[str, ...] = ()  # the moves that a better pile play is made for
    coming: str = ""  # ranks that are yet to be placed
    step: int | None = None  # a foundation's
    counts: tuple[int, ...] = ()  # after the move played, and after the better one
    remark: Cards = ()  # the card, if any, whose mark has to change for the better move

    @property
    def harm(self) -> Fact:
        """What the move played breaks."""
        return Fact("harm", **self.to_json())

    @property
    def remedy(self) -> Fact:
        """The better move, and what it achieves."""
        return Fact("remedy", **self.to_json())

    @property
    def instruction(self) -> Fact:
        return Fact("better_line", **self.to_json())

    def to_json(self) -> dict[str, Any]:
        stored: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return stored | {"method": METHOD}

    @classmethod
    def from_json(cls, stored: dict[str, Any] | None) -> Self | None:
        """None for one that an older method found, which may be false."""
        if not stored or not _TRUE_SINCE <= stored.get("method", 0) <= METHOD:
            return None
        fields = {name: _as_tuples(value) for name, value in stored.items() if name != "method"}
        fields.update(flaw=Flaw(stored["flaw"]), theme=Theme(stored["theme"]))
        return cls(**fields)


class Contrast(NamedTuple):
    better: str
    cause: Cause | None  # None if none was found


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
