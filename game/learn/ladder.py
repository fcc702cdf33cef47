"""The ladder through the levels and grades, worked out from a player's stored games.

A win counts on the rung of its deal's level and grade, whatever the kind of game: a daily, a race
and a coached game all count. A result that a moderator took off does not.

The two higher medals are for a win of the player's own: from the first card, with no coach and no
hint, on a deal that they had not played before and whose stock they are not known to have seen.
Par is such a win with the deal's par or more. So each medal includes those before it.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from django.db.models import Case, Exists, F, Max, OuterRef, Q, When
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from .. import deal_kinds, modes
from ..engine import Level, Status
from ..models import GRADE_NAMES, GRADES, Game
from ..service.viewer import Viewer
from ..wording.titles import level_title

# Peek is graded as Classic is, and is no harder. It comes second because a newcomer begins on
# Classic, the table's first row.
LEVELS = sorted(Level, key=lambda level: level.rules.advanced)
ON_LEVEL_DEAL = Q(deal__kind__in=deal_kinds.having(scoutable=True))


class Best(IntEnum):
    """The best result on a rung. Its value is the number of medals."""

    NOT_WON = 0
    WON = 1
    WITHOUT_HINTS = 2
    PAR = 3


@dataclass(frozen=True)
class Rung:
    level: Level
    grade: int
    best: Best = Best.NOT_WON
    # When a level deal was last won here. A daily or a race is not a step that its player chose.
    climbed_at: datetime | None = None

    @property
    def grade_name(self) -> str:
        return str(GRADE_NAMES[self.grade])

    @property
    def title(self) -> str:
        """
        >>> Rung(Level.CLASSIC, 2).title
        'Classic, Easy'
        """
        # Translators: a rung of the ladder of levels, such as "Classic, Easy".
        return _("{level}, {grade}").format(level=level_title(self.level), grade=self.grade_name)

    @property
    def won(self) -> bool:
        return self.best >= Best.WON

    @property
    def without_hints(self) -> bool:
        return self.best >= Best.WITHOUT_HINTS

    @property
    def par(self) -> bool:
        return self.best >= Best.PAR


class Ladder:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    @cached_property
    def rungs(self) -> list[Rung]:
        """From the bottom up."""
        won = self._won_rungs()
        places = ((level, grade) for level in LEVELS for grade in GRADES)
        return [won.get(place) or Rung(*place) for place in places]

    @property
    def medals(self) -> int:
        return sum(rung.best for rung in self.rungs)

    @property
    def most_medals(self) -> int:
        return len(self.rungs) * Best.PAR

    @cached_property
    def next(self) -> Rung:
        """Of the rungs with the fewest medals, the first above the one last climbed.

        So someone who skips ahead, or steps back, goes on from there. Past the top it starts from
        the bottom again: for the rungs left out, and then for the missing medals. Someone who has
        every medal stays at the top.
        """
        if self.medals == self.most_medals:
            return self.rungs[-1]
        climbed = [(rung.climbed_at, at) for at, rung in enumerate(self.rungs) if rung.climbed_at]
        above = max(climbed)[1] + 1 if climbed else 0
        return min(self.rungs[above:] + self.rungs[:above], key=lambda rung: rung.best)

    def _won_rungs(self) -> dict[tuple[Level, int], Rung]:
        """One query, with at most a row for each rung."""
        games = Game.objects.of(self.viewer)
        # `stock_seen` is kept only for level deals, and the archive can be played twice too.
        others = games.filter(deal=OuterRef("deal"), started_at__lt=OuterRef("ended_at"))
        unaided = Q(
            ~Exists(others.exclude(pk=OuterRef("pk"))),
            mode__in=modes.having(from_start=True, coach=False),
            hint_count=0,
            stock_seen=False,
        )
        at_par = Case(When(score__gte=F("deal__par"), then=Best.PAR), default=Best.WITHOUT_HINTS)
        wins = games.filter(status=Status.WON, struck_at=None)
        rows = wins.values_list("deal__level", "deal__grade").annotate(
            best=Max(Case(When(unaided, then=at_par), default=Best.WON)),
            climbed_at=Max("ended_at", filter=ON_LEVEL_DEAL),
        )
        return {
            (level, grade): Rung(Level(level), grade, Best(best), climbed_at)
            for level, grade, best, climbed_at in rows
        }
