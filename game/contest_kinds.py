"""How a race and a tournament differ. Code asks this table, and never compares them.

Both are contests: those who join play deals that nobody has seen, within one window of time.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django_stubs_ext import StrOrPromise

from . import deal_kinds, modes
from .service import queues


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    # The window has closed, and the games that it cut short are still being entered.
    COUNTING = "counting"
    FINISHED = "finished"
    # It was never started.
    CLOSED = "closed"


@dataclass(frozen=True, kw_only=True)
class ContestKind:
    name: str  # of its page's URL, and of its sockets' group
    mode: modes.Mode
    deal: deal_kinds.DealKind  # each has its own pool, so that neither can use up the other's
    minting: str  # the task that fills that pool
    capacity: int
    before_start: Phase  # once its window is set
    joinable: tuple[Phase, ...]
    # What a player who is refused is told.
    unknown: StrOrPromise
    full: StrOrPromise  # plural by `count`, which is written as `capacity`
    no_deals: StrOrPromise
    wrong_phase: Mapping[Phase, StrOrPromise]


RACE = ContestKind(
    name="race",
    mode=modes.RACE,
    deal=deal_kinds.RACE,
    minting=queues.MINT_RACE_DEALS,
    capacity=8,
    before_start=Phase.COUNTDOWN,
    joinable=(Phase.WAITING,),
    unknown=_("There is no such race. Check the link, or ask for a new one."),
    # Translators: the number of players that a room holds.
    full=ngettext_lazy(
        "This room is full: {capacity} can race.",
        "This room is full: {capacity} can race.",
        "count",
    ),
    no_deals=_("A fresh deal is being prepared. Start again in a moment."),
    wrong_phase={
        **dict.fromkeys(Phase, _("This race has already started.")),
        Phase.CLOSED: _("This room was not started within a day, and closed."),
    },
)
TOURNAMENT = ContestKind(
    name="tournament",
    mode=modes.TOURNAMENT,
    deal=deal_kinds.TOURNAMENT,
    minting=queues.MINT_TOURNAMENT_DEALS,
    capacity=1000,
    before_start=Phase.WAITING,
    joinable=(Phase.WAITING, Phase.RUNNING),
    unknown=(
        _("There is no such tournament. It may have been cancelled, or be for a league's members.")
    ),
    full=ngettext_lazy(
        "This tournament is full: it has {capacity} player.",
        "This tournament is full: it has {capacity} players.",
        "count",
    ),
    no_deals=_("Fresh deals are being prepared. Try again in a minute."),
    wrong_phase={
        Phase.WAITING: _("This tournament has not begun."),
        # Translators: to someone who tries to give up their place too late.
        Phase.RUNNING: _("This tournament has begun. You need not play."),
        Phase.FINISHED: _("This tournament is over."),
    },
)
