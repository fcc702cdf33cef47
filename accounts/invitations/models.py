import secrets
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

GOOD_FOR = timedelta(days=14)


def new_token() -> str:
    # Letters and digits only, since chat programs cut punctuation off the end of a link.
    return secrets.token_hex(12)


def new_expiry() -> datetime:
    return timezone.now() + GOOD_FOR


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def good(self) -> Self:
        """A link is only as good as its maker's standing."""
        return self.filter(
            expires_at__gt=timezone.now(), made_by__is_staff=True, made_by__is_active=True
        )


class Invitation(models.Model):
    token = models.SlugField(unique=True, default=new_token, editable=False)
    note = models.CharField("who it is for", max_length=80, help_text="Only moderators see this.")
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField("good until", default=new_expiry)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.note

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])

    def clean(self) -> None:
        if self.expires_at and self.expires_at <= timezone.now():
            raise ValidationError({"expires_at": "That time has passed. Times here are in UTC."})
