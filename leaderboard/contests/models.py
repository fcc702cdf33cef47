from collections.abc import Collection
from datetime import datetime
from typing import Any, ClassVar, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from game.contest_kinds import ContestKind, Phase
from game.models import GAME_ID_LENGTH, is_game_id, level_choices, new_game_id
from game.service.refusals import NotFound, Refusal
from game.service.viewer import Viewer


class Contest(models.Model):
    """Known by its unguessable id. Its phase follows from times alone, so it needs no timer."""

    rules: ClassVar[ContestKind]
    # What its pages read along with it.
    related: ClassVar[tuple[str, ...]]

    id = models.CharField(primary_key=True, max_length=GAME_ID_LENGTH, default=new_game_id)
    level = models.CharField(max_length=8, choices=level_choices)

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        return reverse(self.rules.name, args=[self.pk])

    @classmethod
    def load(cls, pk: str) -> Self:
        """Whoever asks: the caller must see who is `admitted`."""
        contests = cls._default_manager.select_related(*cls.related)
        if is_game_id(pk) and (contest := contests.filter(pk=pk).first()):
            return contest
        raise NotFound(cls.rules.unknown)

    @classmethod
    def find(cls, pk: str, viewer: Viewer) -> Self:
        """To an outsider it is as if it did not exist."""
        if not (contest := cls.load(pk)).admitted([viewer]):
            raise NotFound(cls.rules.unknown)
        return contest

    @property
    def group(self) -> str:
        """Where its changes are announced."""
        return f"{self.rules.name}.{self.pk}"

    @property
    def capacity(self) -> int | None:
        return self.rules.capacity

    @property
    def phase(self) -> Phase:
        now, (start, end) = timezone.now(), self.window
        if start is None or end is None:
            return Phase.WAITING
        if now < start:
            return self.rules.before_start
        return Phase.RUNNING if now < end else Phase.FINISHED

    def require_phase(self, *allowed: Phase) -> None:
        if (phase := self.phase) not in allowed:
            raise Refusal("wrong_phase", self.rules.wrong_phase[phase], 409)

    def admitted(self, viewers: Collection[Viewer]) -> Collection[Viewer]:
        """Those who may see it, given its link."""
        return viewers

    def has_removed(self, player_id: int) -> bool:
        return False

    @property
    def window(self) -> tuple[datetime | None, datetime | None]:
        raise NotImplementedError

    @property
    def roster(self) -> models.QuerySet[Any]:
        """A row with a `player` for each who has joined."""
        raise NotImplementedError

    def enrol(self, player_id: int) -> None:
        """Add that row, unless it is there. `roster.join` asks first whether they may join."""
        raise NotImplementedError
