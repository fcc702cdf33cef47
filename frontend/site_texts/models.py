from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator

# In any script, this much fits the limit on the size of a request.
LONGEST_TEXT = 7000


def in_a_week() -> datetime:
    return timezone.now().replace(second=0, microsecond=0) + timedelta(weeks=1)


class Notice(models.Model):
    text = models.TextField(max_length=280, help_text="A sentence or two. Addresses become links.")
    ends_at = models.DateTimeField(default=in_a_week, help_text="In UTC.")

    def __str__(self) -> str:
        return f"Notice: {Truncator(self.text).chars(150)}"


class SiteText(models.Model):
    class Place(models.TextChoices):
        ABOUT = "about", "About"
        PRIVACY = "privacy", "Privacy"
        TERMS = "terms", "Terms"

    place = models.CharField(max_length=16, choices=Place, unique=True)
    text = models.TextField(
        max_length=LONGEST_TEXT,
        help_text="Plain text. An empty line begins a paragraph, and addresses become links.",
    )

    def __str__(self) -> str:
        return f"Site text: {self.get_place_display()}"
