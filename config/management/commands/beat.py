from typing import Any

from django.core.management import BaseCommand

from config.server.workers import run_celery


class Command(BaseCommand):
    help = "Run Celery beat, the timetable of the background tasks."

    def handle(self, *args: Any, **options: Any) -> None:
        run_celery("beat")
