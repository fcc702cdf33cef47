"""What each kind of game allows. Code asks this table, and never compares modes.

Who may see a game is not here: its deal decides that, in `game.access`.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from . import deal_kinds

IDLE_LIMIT = timedelta(days=7)
_NO_HINTS = _("There are no hints in this game.")


@dataclass(frozen=True)
class Mode:
    name: str  # as stored, and on the wire
    deal: deal_kinds.DealKind | None = None  # what it is played on, if only one kind
    offered: bool = False  # a player can ask for one through `POST games`
    ranked: bool = False  # an account's first sight of a deal goes on that deal's board
    summed: bool = False  # and on the week, month and all-time boards, and into streaks
    hints: bool = True
    no_hints: StrOrPromise = _NO_HINTS
    coach: bool = False  # hints are free and rate every move, and a move can be checked first
    once: bool = False  # one attempt for each account, and none for guests
    idle_limit: timedelta | None = IDLE_LIMIT  # without one, it ends when its deal closes
    from_start: bool = True  # so it is a result on its deal, not a part of one or a lesson
    raced: bool = False  # it is placed against the other games in a room
    totalled: bool = False  # its score is added to those on its tournament's other deals
    bot: bool = False
    challenge: bool = False  # a friend who opens its link is told how their own game compares
    second_tries: bool = False  # a loss offers a fork, and so does a lock unless the game counts
    retry: str = ""  # the mode that Retry starts, on that mode's kind of deal
    title: StrOrPromise = ""  # beside its deal, in a list of games
    byline: StrOrPromise = ""  # beside its player's name

    def idle_deadline(self) -> datetime | None:
        return timezone.now() + self.idle_limit if self.idle_limit else None


DAILY = Mode(
    "daily",
    deal_kinds.DAILY,
    offered=True,
    ranked=True,
    summed=True,
    once=True,
    idle_limit=None,
    challenge=True,
    second_tries=True,
)
LEVEL = Mode(
    "practice",
    deal_kinds.LEVEL,
    offered=True,
    ranked=True,
    challenge=True,
    second_tries=True,
    retry="practice",
)
ARCHIVE = Mode(
    "archive",
    deal_kinds.DAILY,
    offered=True,
    challenge=True,
    second_tries=True,
    retry="archive",
    # Translators: a small tag on a game of a past daily.
    title=pgettext_lazy("kind of game", "archive"),
)
FORK = Mode(
    "fork",
    from_start=False,
    second_tries=True,
    retry="practice",
    # Translators: a small tag on a second try, which branches off another game.
    title=pgettext_lazy("kind of game", "fork"),
    byline=pgettext_lazy("kind of game", "second try"),
)
COACHED = Mode(
    "coached",
    deal_kinds.LEVEL,
    offered=True,
    coach=True,
    from_start=False,
    challenge=True,
    second_tries=True,
    retry="coached",
    # Translators: a small tag on a game that was played with the coach.
    title=pgettext_lazy("kind of game", "coached"),
    byline=pgettext_lazy("kind of game", "coached"),
)
RACE = Mode(
    "race",
    deal_kinds.RACE,
    hints=False,
    no_hints=_("There are no hints in a race."),
    once=True,
    idle_limit=None,
    raced=True,
)
TOURNAMENT = Mode(
    "tournament",
    ranked=True,
    hints=False,
    no_hints=_("There are no hints in a tournament."),
    once=True,
    idle_limit=None,
    totalled=True,
)
HOUSE = Mode("house", once=True, idle_limit=None, bot=True, byline=_("bot"))

MODES = {row.name: row for row in list(globals().values()) if isinstance(row, Mode)}


def having(**rules: object) -> list[str]:
    """The names of the modes with all of these rules."""
    return [name for name, mode in MODES.items() if rules.items() <= vars(mode).items()]


def choices() -> list[tuple[str, str]]:
    return [(name, name.title()) for name in MODES]
