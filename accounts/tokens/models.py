from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

MAX_LABEL_LENGTH = 40
# Translators: the name of a token that its player did not make.
BY_OPERATOR = gettext_noop("Made by the site's operator")


class Token(models.Model):
    """Revoking one deletes it."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=MAX_LABEL_LENGTH)
    digest = models.CharField(max_length=64, unique=True, help_text="SHA-256 of the secret.")
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, help_text="Up to an hour behind.")

    def __str__(self) -> str:
        return self.label

    @property
    def title(self) -> str:
        """The one label that no player wrote is stored in English."""
        return gettext(BY_OPERATOR) if self.label == BY_OPERATOR else self.label
