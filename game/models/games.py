import copy
import math
from datetime import datetime, timedelta
from itertools import accumulate
from typing import Self, TypeVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.functional import cached_property
from django.utils.translation import gettext

from .. import modes
from ..engine import STOCK, Mark, Marks, Position, Status
from ..engine.marks import on_piles
from ..service import compiled
from ..service.viewer import Viewer
from .deals import Deal

GAME_ID_LENGTH = 16
# The log's entry for a deadline that passed; every other entry is a move.
EXPIRE = "expire"
# To order ended games by, whether or not their expiry is stored.
ENDED_AT = Coalesce("ended_at", "deadline")
# The clock stops so long after a move, until the next.
LONGEST_PAUSE_MS = 5 * 60 * 1000

Row = TypeVar("Row", bound=models.Model)


def new_game_id() -> str:
    return get_random_string(GAME_ID_LENGTH)


def is_game_id(text: str) -> bool:
    return len(text) == GAME_ID_LENGTH and text.isascii() and text.isalnum()


class OwnedQuerySet(models.QuerySet[Row]):
    def of(self, viewer: Viewer) -> Self:
        return self.filter(**viewer.as_owner) if viewer.known else self.none()


class Owned(models.Model):
    """A row that belongs to an account or to a guest."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    guest = models.CharField(max_length=32, default="", editable=False)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(player__isnull=False, guest="") | Q(player=None) & ~Q(guest=""),
                name="%(class)s_has_one_owner",
            )
        ]

    @property
    def owner(self) -> Viewer:
        return Viewer(self.player_id, self.guest)


class Encounter(Owned):
    """Its owner has played this deal or been shown its stock, so no later attempt is ranked."""

    deal = models.ForeignKey(Deal, models.CASCADE)
    met_at = models.DateTimeField(default=timezone.now)
    only_watched = models.CharField(
        max_length=GAME_ID_LENGTH,
        default="",
        db_default="",
        help_text="The id of a game in progress, if its table is all that was shown.",
    )

    objects = OwnedQuerySet["Encounter"].as_manager()

    class Meta:
        constraints = [
            *Owned.Meta.constraints,
            models.UniqueConstraint(fields=["player", "deal"], name="player_meets_deal_once"),
            models.UniqueConstraint(
                fields=["guest", "deal"], condition=~Q(guest=""), name="guest_meets_deal_once"
            ),
        ]

    def __str__(self) -> str:
        return f"Encounter with {self.deal}"


class GameQuerySet(OwnedQuerySet["Game"]):
    def playing(self) -> Self:
        return self.filter(status=Status.PLAYING, deadline__gt=compiled.now())

    def overdue(self) -> Self:
        return self.filter(status=Status.PLAYING, deadline__lte=compiled.now())

    def ended(self) -> Self:
        return self.filter(Q(ended_at__isnull=False) | Q(deadline__lte=compiled.now()))

    def settled(self) -> Self:
        """Ended, and stored so."""
        return self.filter(ended_at__isnull=False)

    def with_rules(self, **rules: object) -> Self:
        return self.filter(mode__in=modes.having(**rules))

    def current(self) -> list["Game"]:
        return [game.current() for game in self]


class Game(Owned):
    """One attempt at a deal. The log is the truth; status and score are written with it."""

    # Set on a copy that shows an expiry which is not stored yet.
    is_overdue = False

    id = models.CharField(primary_key=True, max_length=GAME_ID_LENGTH, default=new_game_id)
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="games")
    mode = models.CharField(max_length=16, choices=modes.choices)
    ranked = models.BooleanField(default=False)
    bot_ranked = models.BooleanField(
        default=False,
        db_default=False,
        db_column="apart",
        help_text="A bot account's, where a person's is ranked.",
    )
    stock_seen = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Its player had been shown cards of this level deal before it ended.",
    )
    opening = models.JSONField(default=list, help_text="Moves inherited from another game.")
    log = models.JSONField(default=list, help_text="[move, milliseconds since the start] pairs.")
    v = models.PositiveIntegerField(default=0, help_text="The log's length.")
    hints = models.JSONField(default=list, help_text="[v, milliseconds] of each charged hint.")
    hint_count = models.PositiveSmallIntegerField(default=0)
    advice = models.JSONField(
        default=dict, db_default={}, help_text="This turn's hints, so that each can be repeated."
    )
    mark_log = models.JSONField(
        default=list, db_default=[], help_text="[moves made, stock card from 0, mark] changes."
    )
    marks_v = models.PositiveIntegerField(default=0, db_default=0)
    status = models.CharField(
        max_length=8,
        choices=[(each.value, each.title()) for each in Status],
        default=Status.PLAYING.value,
    )
    score = models.PositiveSmallIntegerField(default=0)
    home = models.PositiveSmallIntegerField(default=4, help_text="Cards on the foundations.")
    started_at = models.DateTimeField(default=timezone.now)
    local_date = models.DateField(
        null=True, help_text="Of a daily: its player's own date at Start, if they had a time zone."
    )
    ended_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField()
    struck_at = models.DateTimeField(
        null=True, help_text="When a moderator took the result off the boards, or it was held."
    )
    held = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Taken off as it ended, for repeating a known line, and not yet judged.",
    )

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            *Owned.Meta.constraints,
            models.UniqueConstraint(
                fields=["player", "deal"],
                condition=Q(mode__in=modes.having(once=True)) | Q(ranked=True),
                name="one_counting_attempt",
            ),
            models.CheckConstraint(
                condition=Q(ranked=False) | Q(player__isnull=False), name="guests_are_unranked"
            ),
            models.CheckConstraint(
                condition=Q(status="playing", ended_at=None)
                | ~Q(status="playing") & Q(ended_at__isnull=False),
                name="ended_games_say_when",
            ),
        ]
        indexes = [
            models.Index(fields=["deadline"], condition=Q(status="playing"), name="game_deadline"),
            models.Index(fields=["guest"], condition=~Q(guest=""), name="game_guest"),
            models.Index(fields=["deal", "mode"], name="game_deal_mode"),
            models.Index(fields=["deal", "player"], name="game_deal_player"),
        ]

    def __str__(self) -> str:
        return f"Game {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    def current(self) -> Self:
        """The game as readers see it: past its deadline, a copy that has expired as of then."""
        if not self.is_playing or self.deadline > timezone.now():
            return self
        expired = copy.copy(self)
        expired.log, expired.v = [*self.log, [EXPIRE, self.time_of(self.deadline)]], self.v + 1
        expired.status, expired.ended_at = Status.EXPIRED.value, self.deadline
        expired.is_overdue = True
        vars(expired).pop("position", None)
        return expired

    def time_of(self, moment: datetime) -> int:
        """As the log counts it."""
        return max(0, (moment - self.started_at) // timedelta(milliseconds=1))

    @property
    def rules(self) -> modes.Mode:
        return modes.MODES[self.mode]

    @property
    def counts(self) -> bool:
        """Whether its score is set against others'. Pages call the rest unranked."""
        return self.ranked or self.bot_ranked or self.rules.raced or self.rules.bot

    @property
    def is_second_try(self) -> bool:
        """One with the coach, from the first card, cannot be told from any coached game."""
        return bool(self.opening) or not (self.rules.from_start or self.rules.coach)

    @property
    def is_playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def player_name(self) -> str:
        return self.player.username if self.player else gettext("Guest")

    @property
    def by_bot(self) -> bool:
        return self.rules.bot or (self.player is not None and self.player.bot_account)

    @property
    def duration(self) -> timedelta:
        """The time played. It leaves out long pauses, except in a race, where it breaks ties."""
        whole = max(timedelta(0), (self.ended_at or timezone.now()) - self.started_at)
        if self.rules.raced:
            return whole
        last_move, paused = self._pauses()
        paused += max(0, whole // timedelta(milliseconds=1) - last_move - LONGEST_PAUSE_MS)
        return max(timedelta(0), whole - timedelta(milliseconds=paused))

    @property
    def pauses_at_ms(self) -> int | None:
        """The `duration` at which the clock stops, if no move comes first."""
        if self.rules.raced:
            return None
        last_move, paused = self._pauses()
        return last_move - paused + LONGEST_PAUSE_MS

    def _pauses(self) -> tuple[int, int]:
        """The time of the log's last entry, and how long the clock had stood still by then."""
        if (last := self.log[-1][1] if self.log else 0) <= LONGEST_PAUSE_MS:
            return last, 0
        before = paused = 0
        for _, at in self.log:
            if at - before > LONGEST_PAUSE_MS:
                paused += at - before - LONGEST_PAUSE_MS
            before = at
        return last, paused

    @property
    def moves(self) -> list[str]:
        """Every move from the first position on, undos and resignation included."""
        return [*self.opening, *(move for move, _ in self.log if move != EXPIRE)]

    @property
    def hinted_cards(self) -> set[int]:
        """From 0. Undo never brings a stock card back, so the log's stock moves count them."""
        hinted_at = {v for v, _ in self.hints}
        placed = accumulate((move[0] == STOCK for move, _ in self.log), initial=0)
        return {card for v, card in enumerate(placed) if v in hinted_at}

    @property
    def marks(self) -> Marks:
        return on_piles(self.position, self.marks_by_card())

    def marks_by_card(self, made: float = math.inf) -> dict[int, Mark]:
        """After so many of `moves`. A card keeps its mark at home, so undo brings both back."""
        return {card: mark for after, card, mark in self.mark_log if after <= made}

    @cached_property
    def position(self) -> Position:
        position = self.deal.first_position().play_all(self.moves)
        return position.expire() if self.status == Status.EXPIRED else position
