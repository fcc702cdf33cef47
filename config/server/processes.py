"""Celery as processes of its own, for the PostgreSQL and Redis stack."""

from django.conf import settings
from django.core.management import CommandError

from ..celery import app


def run_celery(*arguments: str) -> None:
    if not settings.REDIS_URL:
        raise CommandError("Set REDIS_URL first. Without it, `serve` runs the worker and beat.")
    app.start(["--quiet", *arguments])
