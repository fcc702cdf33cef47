from django.conf import settings
from django.db import models
from django.db.models import F, Q

BOARD_KEY_LENGTH = 32


class Standing(models.Model):
    """A player's line on one board. Derived from games: `rebuild_boards` makes it anew."""

    board = models.CharField(max_length=BOARD_KEY_LENGTH)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    score = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    hints = models.PositiveIntegerField()
    finished_at = models.DateTimeField(help_text="When the last of these games ended.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_line_a_board")]
        indexes = [
            models.Index(fields=["board", "-score", "finished_at", "player"], name="board_order")
        ]

    def __str__(self) -> str:
        return f"{self.score} on {self.board}"


class Tally(models.Model):
    """How many standings of a board have one score, so that a rank needs no count of players."""

    pk = models.CompositePrimaryKey("board", "score")
    board = models.CharField(max_length=BOARD_KEY_LENGTH)
    score = models.PositiveIntegerField()
    players = models.IntegerField()

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"{self.players} with {self.score} on {self.board}"


class Follow(models.Model):
    follower = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="follows", db_index=False
    )
    followed = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="followers")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["follower", "followed"], name="follow_once"),
            models.CheckConstraint(condition=~Q(follower=F("followed")), name="follow_others"),
        ]

    def __str__(self) -> str:
        return f"Player {self.follower_id} follows player {self.followed_id}"
