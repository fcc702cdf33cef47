import secrets

from django.conf import settings
from django.db import models


def new_token() -> str:
    return secrets.token_hex(16)


class Reminder(models.Model):
    """Turning it off keeps the row, so that turning it on again brings no second mail that day."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    hour = models.PositiveSmallIntegerField(help_text="On the player's own clock.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="None while it is off.")
    sent_at = models.DateTimeField(null=True)
    site = models.TextField(help_text="Where it was asked for: a worker has no request to ask.")
    token = models.SlugField(unique=True, default=new_token, help_text="It can only unsubscribe.")

    def __str__(self) -> str:
        return f"Reminder for player {self.player_id}"
