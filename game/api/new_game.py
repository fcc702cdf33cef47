"""A request for a game, as both the API and the site's forms make it."""

import datetime
from typing import Literal

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Field, Schema

from .. import modes, play
from ..deals import catalog, forgiving
from ..engine import Level
from ..models import GRADES, Game
from ..service import capacity
from ..service.refusals import Refusal, TryAgain
from ..service.viewer import Viewer

# A player keeps their place for so long after a game.
BREAK = datetime.timedelta(minutes=10)
RETRY_SECONDS = 20


class NewGame(Schema):
    mode: Literal[*modes.having(offered=True)]  # type: ignore[valid-type]
    level: Level = Field(Level.CLASSIC, description="For practice and coached.")
    grade: int | None = Field(
        None,
        ge=GRADES[0],
        le=GRADES[-1],
        description="For practice and coached: a new deal of this grade.",
    )
    number: int | None = Field(None, ge=1, description="For practice and coached: this very deal.")
    date: datetime.date | None = Field(None, description="For archive: the closed daily's day.")

    def start(self, viewer: Viewer, *, unrank: bool = False) -> Game:
        if capacity.gauge.is_full and not _is_at_play(viewer):
            raise TryAgain(
                "full",
                # Translators: the server has no room for another game.
                _("Every table is taken. Try again in a moment."),
                RETRY_SECONDS,
            )
        mode = modes.MODES[self.mode]
        if not (mode.deal and mode.deal.dated):
            if self.number:
                deal = catalog.level_deal(self.level, self.number)
                return play.start(viewer, deal, mode, unrank=unrank)
            wanted = viewer, self.level, self.grade
            easy = forgiving.deal_for(*wanted) if mode.coach else None
            return play.start(viewer, easy or catalog.unmet_deal(*wanted), mode)
        if mode.once:
            return play.start_daily(viewer)
        if self.date is None:
            raise Refusal(
                "bad_request",
                # Translators: keep "date:", which names a field.
                _("date: an archive game needs the daily's day."),
            )
        return play.start(viewer, catalog.daily_on(self.date), mode)


def _is_at_play(viewer: Viewer) -> bool:
    lately = Q(ended_at=None) | Q(ended_at__gt=timezone.now() - BREAK)
    return Game.objects.of(viewer).filter(lately).exists()
