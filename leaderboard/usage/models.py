from django.core.serializers.json import DjangoJSONEncoder
from django.db import models


class Snapshot(models.Model):
    """The one row: the last count of a site too large to count for a page. It names nobody."""

    figures = models.JSONField(encoder=DjangoJSONEncoder)

    def __str__(self) -> str:
        return "The last count of usage"
