from django.conf import settings
from django.db import models
from django.utils import timezone

MAX_LABEL_LENGTH = 40


class Token(models.Model):
    """Revoking one deletes it."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=MAX_LABEL_LENGTH)
    digest = models.CharField(max_length=64, unique=True, help_text="SHA-256 of the secret.")
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, help_text="Up to an hour behind.")

    def __str__(self) -> str:
        return self.label
