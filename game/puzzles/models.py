from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property, lazy

from ..engine import Level, Marks, View, read_marks
from ..engine.view_reader import read_view
from ..models import Game
from ..models.games import GAME_ID_LENGTH, Owned, OwnedQuerySet, new_game_id
from ..themes import Theme
from ..wording.titles import theme_title
from .rating import NEWCOMER, UNTRIED_DEVIATION


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def pool(self) -> Self:
        """Those for everyone, without the drills."""
        return self.filter(game=None)

    def for_level(self, level: Level) -> Self:
        """Those with as many piles as it has, so Peek shares Classic's."""
        return self.filter(piles=len(level.piles))


class Puzzle(models.Model):
    """A view and a verdict on each of its moves. No face-down card is stored."""

    class Proof(models.TextChoices):
        LOCK = "lock", "Every refused move locks the piles"
        SEARCH = "search", "Every order of the stock was searched"
        ESTIMATE = "estimate", "The advisor's chances"

    id = models.CharField(primary_key=True, max_length=GAME_ID_LENGTH, default=new_game_id)
    position = models.JSONField(help_text="The view.")
    piles = models.PositiveSmallIntegerField(
        default=len(Level.CLASSIC.piles), help_text="How many the view has."
    )
    marks = models.JSONField(help_text="Those that its piles are shown with.")
    answers = models.JSONField(help_text="For each card move, best first: an `Answer`.")
    theme = models.CharField(
        max_length=16, choices=[(each.value, lazy(theme_title, str)(each)) for each in Theme]
    )
    proof = models.CharField(max_length=8, choices=Proof)
    rating = models.FloatField()
    deviation = models.FloatField(default=UNTRIED_DEVIATION)
    game = models.ForeignKey(
        Game, models.CASCADE, null=True, help_text="A drill's game, whose player alone may see it."
    )
    move_number = models.PositiveIntegerField(default=0, help_text="A drill's move, from 1.")
    played = models.CharField(max_length=2, default="", help_text="What a drill's player did.")

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "move_number"], name="one_drill_a_move")
        ]
        indexes = [
            models.Index(fields=["piles", "rating"], condition=Q(game=None), name="puzzle_pools")
        ]

    def __str__(self) -> str:
        return f"Puzzle {self.pk}"

    @property
    def is_drill(self) -> bool:
        return self.game_id is not None

    @cached_property
    def view(self) -> View:
        return read_view(self.position)

    @property
    def pile_marks(self) -> Marks:
        return read_marks(self.marks, self.view.piles)


class Try(Owned):
    """Its owner's first meeting with a puzzle. Until `tried_at`, the puzzle is only served."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="tries")
    met_at = models.DateTimeField(default=timezone.now)
    tried_at = models.DateTimeField(null=True)
    move = models.CharField(max_length=2, default="")
    right = models.BooleanField(default=False)
    change = models.SmallIntegerField(null=True, help_text="To its owner's rating, if rated.")

    objects = OwnedQuerySet["Try"].as_manager()

    class Meta:
        constraints = [
            *Owned.Meta.constraints,
            models.UniqueConstraint(fields=["player", "puzzle"], name="player_tries_once"),
            models.UniqueConstraint(
                fields=["guest", "puzzle"], condition=~Q(guest=""), name="guest_tries_once"
            ),
        ]

    def __str__(self) -> str:
        return f"Try at puzzle {self.puzzle_id}"


class Puzzler(Owned):
    """Someone's puzzle rating. Locking this row puts their requests in turn."""

    rating = models.FloatField(default=NEWCOMER.rating)
    deviation = models.FloatField(default=NEWCOMER.deviation)
    rated_tries = models.PositiveIntegerField(default=0)
    seen_at = models.DateTimeField(auto_now=True)

    objects = OwnedQuerySet["Puzzler"].as_manager()

    class Meta:
        constraints = [
            *Owned.Meta.constraints,
            models.UniqueConstraint(fields=["player"], name="one_puzzler_a_player"),
            models.UniqueConstraint(
                fields=["guest"], condition=~Q(guest=""), name="one_puzzler_a_guest"
            ),
        ]

    def __str__(self) -> str:
        return f"Puzzler {self.pk}"
